/* An exported gradebook: its cells, and which rows and columns the roster finds its students in. */
#pragma once

#include "grading/exports/csv_file.h"
#include "intake/roster/roster.h"

#define NO_COLUMN SIZE_MAX

typedef struct {
    CsvFile file;
    Roster roster;
    Header header;
    size_t header_row;            /* this and the next are rows of `file` */
    LIST_OF(size_t) student_rows; /* at least one */
    size_t width;                 /* up to the last column with anything in it */
} Export;

/* Call export_free whether it fails or not. */
bool export_read(const char *bytes, size_t length, const Entries *entries, Export *export,
                 Error *error);
void export_free(Export *export);

const char *export_heading(const Export *export, size_t column);
/* The first column whose heading is among `headings`, as name_fold spells them; or NO_COLUMN. */
size_t export_find_heading(const Export *export, const char *headings);
bool export_is_headed(const Export *export, size_t column, const char *headings);

/* Whether a column holds names, ids, addresses or teams. */
bool export_tells_who(const Export *export, size_t column);
bool heading_tells_who(const char *heading);

/* The cell of the nth student's row. */
const char *export_cell(const Export *export, size_t nth, size_t column);
bool export_all_cells(const Export *export, size_t column, bool (*test)(const char *cell));
/* What every student has in a column; NULL if they differ. */
const char *export_common_cell(const Export *export, size_t column);

/* The column's cell in a row headed `Points Possible`; NULL if there is no such row. */
const char *export_points_possible(const Export *export, size_t column);

/* The mark that most numbers have, or else the one that goes with the delimiter. */
char export_decimal_mark(const Export *export);

/* Whether a cell says that the student is excused, or that the work was not set for them. */
bool is_excuse(const char *cell);

/* The heading up to `end`, without the spaces before that. */
char *title_before(const char *heading, const char *end);
