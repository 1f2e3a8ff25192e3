/* Whether the user's folders and files lie where the sandbox can keep them from engines. */
#pragma once

#include "base/memory.h"

/* What a command is about to use. All zeros is a command with only temporary folders. */
typedef struct {
    const char *results; /* need not exist yet; NULL when builds go under $TMPDIR */
    Words classes;       /* folders or archives */
    Words entries;       /* submissions that are named one by one */
    const char *roster;  /* may be NULL, as may the next two */
    const char *teams;
    const Strings *readable; /* what --allow-read names */
    bool is_dry_run;         /* the results are only read, and builds go under $TMPDIR */
    bool is_unconfined;      /* --no-sandbox: only the guards that need no sandbox are tried */
} GuardedPaths;

/* Refuses a folder, which need not exist yet, beneath a path that engines may read. `role` is
 * "results" or "class". `also_readable` may be NULL. */
bool guards_check_private(const char *path, const char *role, const Strings *also_readable,
                          Error *error);
/* That, for all of them. */
bool guarded_paths_check(const GuardedPaths *paths, Error *error);

/* The real path of `path`, or of the last folder on the way to it that exists; or NULL. */
char *nearest_existing_folder(const char *path);
/* The first of them that `path` is in, or NULL. */
const char *folder_that_holds(const Words *folders, const char *path);
