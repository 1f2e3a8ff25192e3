/* Which of the sandbox's guards hold on this machine. */
#pragma once

#include "base/memory.h"

/* What a command is about to use. All zeros is a command with only temporary folders. */
typedef struct {
    const char *results; /* need not exist yet; NULL when builds go under $TMPDIR */
    Words classes;       /* folders or archives */
    const char *roster;  /* may be NULL, as may the next two */
    const char *teams;
    const Strings *readable; /* what --allow-read names */
    bool is_unconfined;      /* --no-sandbox: only the guards that need no sandbox are tried */
} GuardedPaths;

typedef struct {
    const char *name;    /* as tournament.json records it */
    const char *purpose; /* a few words, with no capital or full stop */
    bool holds;
    char *advice; /* when it does not: sentences on what follows from that, and on the fix */
} Guard;

typedef struct {
    LIST_OF(Guard) all;
    char *warning; /* what a run should say of those that do not hold, or NULL */
} Guards;

/* Tries every guard, and blocks meanwhile. False when no tournament can run with these paths: the
 * error has the reason and the fix. `guards` is filled either way; call guards_free. */
bool guards_try(const GuardedPaths *paths, Guards *guards, Error *error);
bool guards_hold(const Guards *guards, const char *name);
void guards_free(Guards *guards);

/* Refuses a folder, which need not exist yet, beneath a path that engines may read. `role` is
 * "results" or "class". `also_readable` may be NULL. */
bool guards_check_private(const char *path, const char *role, const Strings *also_readable,
                          Error *error);
