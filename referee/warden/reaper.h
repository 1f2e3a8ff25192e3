/* Sees to it that no process outlives its job. Orphans become the warden's children. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    int lifeline[2];
    int status;              /* of the job's first process, once it is collected */
    int64_t largest_process; /* the peak memory of any that was collected */
    bool has_overflowed_stack;
} Reaper;

/* False, with errno set. */
bool reaper_open(Reaper *reaper);
/* From now on the kernel kills the group if the warden dies, however it dies. */
void reaper_adopt(Reaper *reaper, pid_t group);
/* Collects orphans that have exited, and tells whether the first process has. */
bool reaper_sees_exit(Reaper *reaper, pid_t group);
/* Returns when the warden has no descendants. */
void reaper_kill_all(Reaper *reaper, pid_t group);
