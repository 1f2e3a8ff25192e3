/* Bills an engine for one answer: the time that it ran or slept, and not the time that it was kept
 * waiting. All zeros is a new one. It is fed one interval after another. */
#pragma once

#include "match/fault.h"

/* A stretch of wall time, and what the kernel counted for all of the engine's threads in it. */
typedef struct {
    Nanos length;
    Nanos ran;
    Nanos waited; /* ready to run, with no core */
} Interval;

typedef struct {
    Nanos wall, cpu, wait;
    Nanos settled; /* billed for certain */
    /* Recent time off the CPU. The kernel counts a wait only when it ends, so this may yet turn
     * out to be one. */
    Nanos doubtful;
    Nanos idle;    /* for how long it has done next to nothing */
    Nanos stalled; /* while the referee itself stood still */
} Stopwatch;

void stopwatch_add(Stopwatch *watch, Interval interval);
/* Time that nobody watched, as under Ctrl-Z, is free. */
void stopwatch_add_stall(Stopwatch *watch, Interval interval);
/* CPU time that the engine got off turn. */
void stopwatch_add_debt(Stopwatch *watch, Nanos debt);

Timing stopwatch_read(const Stopwatch *watch);
