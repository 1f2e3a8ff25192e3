/* What the kernel knows of an engine: all the threads of all the processes under one warden. */
#pragma once

#include <sys/types.h>

#include "base/index.h"
#include "base/memory.h"
#include "match/stopwatch.h"

typedef struct {
    pid_t id;
    Nanos ran, waited;
    Nanos process_ran; /* of a process's first thread: with its reaped children */
} ThreadTimes;

/* All zeros is right for a process that has just begun. */
typedef struct {
    Nanos ran;
    bool knows_warden;
    Nanos reaped_before;   /* what the warden's earlier programs ran */
    int64_t reaped_faults; /* unlike their time, this grows with every child that is reaped */
    Nanos discarded;       /* what we saw run in processes that nobody reaped */
    int discards_in_a_row;
    LIST_OF(ThreadTimes) threads;
    Index by_thread_id;
} Usage;

/* Fills in the interval since the last call, but for its length. False when the host would not
 * tell us. */
bool usage_take(Usage *usage, pid_t warden, Interval *interval);
/* Whether this host's counts of waiting can be complete. */
bool usage_counts_all_waits(void);
/* How long this thread has run or waited for a core, in all. */
Nanos usage_own_time(void);
void usage_free(Usage *usage);

/* What its processes have in memory. Pages that they share count for each. */
int64_t usage_resident_memory(pid_t warden);
/* Whether some thread wants a core, or waits for the disk. */
bool usage_is_runnable(pid_t warden);
/* Whether it is blocked on its input, with no timer that could wake it. */
bool usage_awaits_input(pid_t warden);
