/* Bills an engine for one answer: the time that it is known to have run or slept. It is fed one
 * interval after another. A new one is all zeros but for `margin`. */
#pragma once

#include "match/fault.h"

/* The wall time between two looks, and what the kernel told of all the engine's threads in it. */
typedef struct {
    Nanos length;
    Nanos ran;
    Nanos waited;   /* ready to run, with no core. The kernel counts a wait only when it ends */
    Nanos rounding; /* by how much `ran` may be off */
    bool ends_asleep;
    bool has_all_waits; /* a thread that ends takes its count with it */
    bool ends_in_reply; /* and `waited` covers the time that the reply lay unread */
    bool hides_cpu;     /* it throws away its children's accounts, so `ran` is too low */
} Interval;

/* Over some of an engine's moves. */
typedef struct {
    Nanos cpu, slept, estimated, hidden;
    Nanos rounding; /* the kernel rounds a running total, so this does not add up */
    Nanos billed;   /* without debts */
} MoveSums;

typedef struct {
    MoveSums earlier; /* those that came off the same bank */
    Nanos margin;     /* the most that estimates may add, so that they never decide alone */

    Nanos wall, cpu;
    Nanos slept;     /* for certain */
    Nanos unsettled; /* sleep, unless a wait that is still going on explains it */
    Nanos estimated; /* beside a sleep, where the waits are not known */
    Nanos rounding;
    Nanos hidden;  /* in which it may have computed unseen */
    Nanos waited;  /* for certain */
    Nanos debt;    /* CPU time from before the question */
    Nanos stalled; /* while the referee itself stood still */
    bool is_asleep;
    Nanos idle; /* for how long it has done next to nothing */
} Stopwatch;

/* For the next move from the same bank: estimates add at most one margin to all its bills. */
Stopwatch stopwatch_next(const Stopwatch *watch);

void stopwatch_add(Stopwatch *watch, Interval interval);
/* Time that nobody watched, as under Ctrl-Z, is free. */
void stopwatch_add_stall(Stopwatch *watch, Interval interval);
/* CPU time that the engine got off turn. */
void stopwatch_add_debt(Stopwatch *watch, Nanos debt);

Timing stopwatch_read(const Stopwatch *watch);
/* The same, but billing all that is not known to be a wait. It is no evidence on a busy host. */
Timing stopwatch_estimate(const Stopwatch *watch);
