/* What a roster's columns are. Headings are translated, so where one is unknown the cells decide.
 */
#pragma once

#include "base/index.h"
#include "intake/roster/headings.h"
#include "tournament/entry.h"

/* A HeadingCounter. */
int count_roster_headings(const Strings *cells);

/* The name_key of each student or group that has handed in. */
Index names_in_moodle_download(const Entries *entries);

/* False if no column tells who a student is. */
bool find_roster_columns(const Sheet *sheet, const Entries *entries, Header *header);
