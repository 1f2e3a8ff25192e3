/* Which of the sandbox's guards this machine has. */
#pragma once

#include "base/memory.h"

typedef struct {
    Strings in_force; /* their names, as tournament.json records them */
    char *warning;    /* plain words on those that are missing, or NULL */
} Guards;

/* Fails, naming --no-sandbox, when files cannot be confined at all. */
bool guards_probe(Guards *guards, Error *error);
void guards_free(Guards *guards);

/* Refuses a folder, which need not exist yet, beneath a path that engines may read. `role` is
 * "results" or "class". `also_readable` may be NULL. */
bool guards_check_private(const char *path, const char *role, const Strings *also_readable,
                          Error *error);
