/* Which students get which grade, and what stands in the way of the others. */
#pragma once

#include "grading/gradebook.h"
#include "grading/grades.h"

typedef enum {
    CREDIT_SETTLED,
    CREDIT_NOBODYS, /* one of our engines, a command, or `--match ENTRY=` */
    CREDIT_GUESSED,
    CREDIT_UNMATCHED,
} Credit;

/* For a folder with a roster. */
Credit entry_credit(const Tournament *tournament, const Entry *entry);

/* Whether the rubric has a grade for one of the tournament's missing students. `absent` is as in a
 * MatchReport: one whom some entry may be by gets none. */
bool missing_is_graded(const Grades *grades, const Student *student, const Strings *absent);

/* The lists describe students. All zeros is an empty one. */
typedef struct {
    size_t written;
    Strings missing, replaced, kept, excused, without_row, locked;
} MarksReport;

void marks_put(const Grades *grades, const Strings *absent, Gradebook *gradebook,
               MarksReport *report);
void marks_report_free(MarksReport *report);
