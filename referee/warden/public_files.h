/* Picks, from a folder that may hold secrets, files that any user of the machine may read. */
#pragma once

#include "warden/package_records.h"

/* What else a file must pass to be open, or a folder to be looked into. */
typedef struct {
    bool (*passes)(const PackageRecords *records, const char *path, bool is_folder);
    const PackageRecords *records;
} FileTest;

/* Adds those at or beneath `top`, with no links. A folder that holds nothing else stands for all
 * that is in it. */
void public_files_list(const char *top, FileTest test, Strings *paths);
/* The same, but `top` itself is neither judged nor ever added. */
void public_files_list_beneath(const char *top, FileTest test, Strings *paths);
