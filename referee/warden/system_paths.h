/* What every confined program may read. */
#pragma once

#include "base/memory.h"

#define SYSTEM_SEARCH_PATH "/usr/local/bin:/usr/bin:/bin"

/* Adds those that this machine has, with no links, and none beneath another. */
void system_paths_list(Strings *paths);
/* Adds the folders beneath those that stay closed. They need not exist. */
void system_paths_list_withheld(Strings *paths);
/* The one of them that is `path` or above it, or NULL. */
const char *system_paths_find_withheld(const char *path);
/* Adds what a program needs to look its own user up, where it cannot be given made_up_files.h. */
void system_paths_list_accounts(Strings *paths);

/* Adds what a glob with braces matches, with no links, unless one of `paths` holds it. */
void paths_add_matches(Strings *paths, const char *pattern);
/* The one of `folders` that is `path` or above it, or NULL. */
const char *paths_find_holder(const Strings *folders, const char *path);
