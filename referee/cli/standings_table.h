/* The standings as a person reads them, for `standings` and the end of `run`. */
#pragma once

#include "store/folder.h"

/* Prints to stdout: the table, a crosstable if there are few entries, and then each entry that
 * faulted, with its commonest fault and the fix. */
void standings_table_print(const Folder *folder);
