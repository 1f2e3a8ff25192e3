/* What a roster's columns are. Headings are translated, so where one is unknown the cells decide.
 */
#pragma once

#include "intake/roster/headings.h"
#include "tournament/entry.h"

/* A HeadingCounter. */
int count_roster_headings(const Strings *cells);

/* False if no column tells who a student is. */
bool find_roster_columns(const Sheet *sheet, const Entries *entries, Header *header);
