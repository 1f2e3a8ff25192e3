/* What the kernel knows of an engine: all the threads of all the processes under one warden. */
#pragma once

#include <sys/types.h>

#include "base/index.h"
#include "base/memory.h"
#include "match/stopwatch.h"

typedef struct {
    Nanos ran, waited;
} ThreadTimes;

/* All zeros is right for a process that has just begun. */
typedef struct {
    Nanos ran;
    bool knows_warden;
    Nanos reaped_before; /* what the warden's earlier programs ran */
    Nanos warden_waited;
    LIST_OF(ThreadTimes) threads;
    Index by_thread_id;
} Usage;

/* Sets the interval's `ran` and `waited` to what was added since the last call. False when the
 * host would not tell us. */
bool usage_take(Usage *usage, pid_t warden, Interval *interval);
void usage_free(Usage *usage);

/* Whether some thread wants a core, or waits for the disk. */
bool usage_is_runnable(pid_t warden);
/* Whether it is blocked on its input, with no timer that could wake it. */
bool usage_awaits_input(pid_t warden);
