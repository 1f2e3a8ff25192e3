/* Which processes descend from one. */
#pragma once

#include <sys/types.h>

#include "base/memory.h"

typedef LIST_OF(pid_t) Pids;

/* Replaces what `descendants` holds, parents before their children; the caller frees its items.
 * False when /proc could not be read. A process that is born or orphaned meanwhile may
 * be missed. */
bool process_tree_list(pid_t ancestor, Pids *descendants);

/* The same, by reading every process's parent: for kernels that do not list children. */
bool process_tree_search(pid_t ancestor, Pids *descendants);
