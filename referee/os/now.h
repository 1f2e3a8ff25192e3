#pragma once

#include <time.h>

#include "base/units.h"

static inline Nanos now_on(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static inline Nanos monotonic_now(void)
{
    return now_on(CLOCK_MONOTONIC);
}

/* The clock that files are stamped by. It can jump. */
static inline Nanos time_of_day(void)
{
    return now_on(CLOCK_REALTIME);
}

/* The processor time that the calling thread has used. */
static inline Nanos thread_time(void)
{
    return now_on(CLOCK_THREAD_CPUTIME_ID);
}
