/* What installed packages keep under /etc, /var/lib and /usr/src. Those folders hold secrets too,
 * and not all of them are locked, so we go by the package manager's records: see
 * docs/reference/sandbox.md. */
#pragma once

#include "base/memory.h"

/* Adds such files, with no links. A folder that holds nothing else stands for all that is in it.
 * `root` is put before every path: "" for this machine. */
void package_files_list(const char *root, Strings *paths);
