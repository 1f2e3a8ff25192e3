/* The course's own files, which --with lays over every submission. */
#pragma once

#include "tournament/entry.h"

/* Copies the folder to the store as it is, and gives its fingerprint, for the caller to free. */
char *course_files_take(const char *store, const char *folder, Error *error);

/* Makes them part of the entry's fingerprint, in place of any that were. `course_files` is their
 * own fingerprint, or NULL for none. True when that makes it another version. */
bool course_files_lay_over(const char *course_files, Entry *entry);
