#pragma once

#include "core/standings.h"
#include "io/folder.h"

/* Prints to stdout each entry that faulted, under its commonest fault and the fix. Entries that
 * made the same mistake share one explanation. */
void fault_summary_print(const Folder *folder, const Standings *standings);
