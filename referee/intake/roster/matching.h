/* Works out whose each entry is: from what its download said, and never from an earlier match. */
#pragma once

#include "intake/roster/roster.h"
#include "tournament/tournament.h"

typedef struct {
    Strings unmatched; /* the names of the submissions that fit nobody */
    Strings absent;    /* the missing students whom no entry claims */
    Strings doubts;    /* a line for each thing that a --match would settle */
    Strings warnings;
} MatchReport;

/* Sets each entry's `members`, `match`, `display_name` and `student_id`, and the tournament's
 * `missing`. No student is in two entries. The roster may be empty; it is good for one call, since
 * it gains the submitters whom it lacks. */
void match_students(Roster *roster, Tournament *tournament, MatchReport *report);
void match_report_free(MatchReport *report);
