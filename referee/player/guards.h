/* Which of the sandbox's guards hold on this machine. */
#pragma once

#include "player/guarded_paths.h"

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

/* Tries every guard with a confined probe, and blocks meanwhile. Every warden then uses those that
 * held. False when no tournament can run with these paths: the error has the reason and the fix.
 * `guards` is filled either way; call guards_free. */
bool guards_try(const GuardedPaths *paths, Guards *guards, Error *error);
bool guards_hold(const Guards *guards, const char *name);
void guards_free(Guards *guards);
