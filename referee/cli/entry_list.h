/* The table of what was found, printed before play. */
#pragma once

#include <stdio.h>

#include "tournament/entry.h"

/* A row for each entry, then the sets of identical ones. */
void entry_list_print(FILE *stream, const char *store, const Entries *entries, bool names_files);
