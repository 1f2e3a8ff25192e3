/* With no Landlock, file modes keep each program to its own build. All in a store is closed to
 * other users. A folder on the way to a build has a group of its own, which may pass
 * through and do no more. A program is given the groups of the folders on its own way.
 *
 *     results/                  root:A  drwx--x---
 *         games.jsonl           root    -rw-------
 *         builds/               root:B  drwx--x---
 *             greedy's/         root:C  drwx--x---    greedy's engine is in A, B and C
 *                 work/         root    drwxr-xr-x
 *             minimax's/        root:D  drwx--x---
 */
#pragma once

#include "base/error.h"
#include "warden/account.h"

/* Closes the store, and all that this process writes from now on. */
bool build_access_close_store(const char *store, Error *error);
/* Lets in the programs that are given `folder`, which is beneath the store. Threads may call it. */
bool build_access_grant(const char *store, const char *folder, Error *error);

/* Adds the groups of the folders on the way to `path`. */
void build_access_add_groups(const char *path, Account *account);
