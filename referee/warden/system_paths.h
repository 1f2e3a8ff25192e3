/* What every confined program may read. */
#pragma once

#include "base/memory.h"

#define SYSTEM_SEARCH_PATH "/usr/local/bin:/usr/bin:/bin"

/* Adds those that this machine has, with no links, and none beneath another. */
void system_paths_list(Strings *paths);
/* The one of `folders` that is `path` or above it, or NULL. */
const char *paths_find_holder(const Strings *folders, const char *path);
