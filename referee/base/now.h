#pragma once

#include <time.h>

#include "base/units.h"

static inline Nanos monotonic_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}
