/* The one folder that this process writes a tournament to. Many threads write there by path, so if
 * it is moved or replaced, os/files.h refuses to change what is then at that path. */
#pragma once

#include <stddef.h>

#include "base/error.h"

/* Both while no other thread is at work. */
bool pinned_folder_set(const char *path, Error *error);
void pinned_folder_clear(void);

/* Whether its path no longer leads to it. */
bool pinned_folder_is_lost(void);
/* How many bytes of `path` name it, as it was given or by its real path, with the slash that
 * follows. 0 for a path elsewhere. */
size_t pinned_folder_prefix(const char *path);
