/* Which course system made an export, and what its columns are. */
#pragma once

#include "grading/exports/export.h"

typedef struct {
    char *title;         /* the heading without its id and decorations; NULL if it has none */
    double maximum;      /* 0 where the export gives none */
    const char *refusal; /* why it takes no grade, and what to do; NULL if it takes one */
} GradeColumn;

/* Refusals that several systems share. Each follows the column's heading. */
#define TELLS_WHO "says who the students are"
#define NOT_FOR_GRADES "is not a column for grades"
#define IS_A_TOTAL "is a total, which the course system works out itself"
#define WORTH_NOTHING "is worth 0 points. Give the assignment its points, and export again"
#define NOT_IN_POINTS "is not graded in points. Set the assignment to points, and export again"

typedef struct {
    bool (*made)(const Export *export);
    GradeColumn (*read_column)(const Export *export, size_t column);
    /* These two may be NULL. */
    size_t (*find_comments)(const Export *export, size_t column); /* or NO_COLUMN */
    bool (*is_locked)(const Export *export, size_t row, size_t column);
    bool is_for_one_assignment; /* so that it needs no --column */
    bool takes_new_columns;
    bool has_html_comments;
    bool has_status_words; /* such as "Needs Grading", in place of a grade */
    const char *upload_hint;
} GradebookSystem;

/* Never NULL: any file is at least the instructor's own list. */
const GradebookSystem *gradebook_system_of(const Export *export);

bool blackboard_made(const Export *export);
GradeColumn blackboard_column(const Export *export, size_t column);
size_t blackboard_comments(const Export *export, size_t column);

bool brightspace_made(const Export *export);
GradeColumn brightspace_column(const Export *export, size_t column);

bool canvas_made(const Export *export);
GradeColumn canvas_column(const Export *export, size_t column);

bool moodle_worksheet_made(const Export *export);
GradeColumn moodle_worksheet_column(const Export *export, size_t column);
size_t moodle_worksheet_comments(const Export *export, size_t column);
bool moodle_worksheet_is_locked(const Export *export, size_t row, size_t column);

bool moodle_grades_made(const Export *export);
GradeColumn moodle_grades_column(const Export *export, size_t column);
size_t moodle_grades_comments(const Export *export, size_t column);

bool sakai_made(const Export *export);
GradeColumn sakai_column(const Export *export, size_t column);

GradeColumn own_list_column(const Export *export, size_t column);
size_t own_list_comments(const Export *export, size_t column);
