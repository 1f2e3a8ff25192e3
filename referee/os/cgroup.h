/* The limits that a container, a batch system or a login service has put on us. */
#pragma once

#include <stdint.h>

/* Each is the tightest of our control group and those above it, or INT64_MAX. */
int64_t cgroup_tasks_left(void);
int64_t cgroup_memory_limit(void);
/* Of one core: 250 for two and a half. */
int64_t cgroup_cpu_percent(void);
