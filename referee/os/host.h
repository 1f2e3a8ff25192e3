/* What this machine lets us use. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/memory.h"

enum { ANY_CORE = -1 };

typedef LIST_OF(int) Cores;

/* At least one. The list starts at the core that we were first on, so that two referees with one
 * job each tend to take different cores. Free `items`. */
Cores host_cores(void);

/* The cores that we may run on, or fewer under a container's CPU quota. */
int host_usable_cores(void);

/* The machine's, or less under a container's limit. */
int64_t host_usable_memory(void);

/* Whether the kernel says, in `schedstat`, how long a thread waited for a core. */
bool host_counts_waiting(void);

/* No fewer than the processes and threads that have started since `process` did. */
int host_tasks_started_since(pid_t process);

/* Whether the hard limit, `ulimit -Hs`, lets a program have that much. */
bool host_allows_stack_of(int64_t bytes);

/* Raises our limit on open files as far as it goes, and returns it. */
int host_descriptor_limit(void);
