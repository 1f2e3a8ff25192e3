#pragma once

#include "store/folder.h"
#include "tournament/standings.h"

/* Prints to stdout each entry that faulted, under its commonest fault and the fix. Entries that
 * made the same mistake share one explanation. */
void fault_summary_print(const Folder *folder, const Standings *standings);

/* Of the first sentence, with its full stop. */
size_t sentence_length(const char *text);

/* A compiler's first error, or else the last words, which is where a traceback has its cause. NULL
 * when the evidence is blank. Free it. */
char *evidence_telling_line(const char *evidence);
