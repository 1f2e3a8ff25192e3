/* Entries that are copies. */
#pragma once

#include "tournament/entry.h"

/* Adds a line for each set of entries that are identical to each other, to a starter, or to one of
 * our engines. */
void find_identical(const char *store, const Entries *entries, Strings *notes);
