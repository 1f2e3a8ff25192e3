/* A course system's list of students, from its CSV export. */
#pragma once

#include "tournament/entry.h"

typedef struct Roster Roster;

/* NULL, with the error set, when it is no roster. */
Roster *roster_parse(const char *bytes, size_t length, Error *error);
void roster_free(Roster *roster);

/* Sets each matching entry's `display_name` and `student_id`, and nothing else. `missing` gets the
 * students with no entry, and `unmatched` the names of the submissions that match nobody. */
void roster_apply(const Roster *roster, Entries *entries, Students *missing, Strings *unmatched);
