/* An engine's clock: feeds a Stopwatch from the wall clock and the kernel's counts, and asks the
 * kernel only when enough time has passed for the answer to matter. */
#pragma once

#include "player/usage.h"

/* How often a running clock expects clock_update. */
#define CLOCK_TICK (5 * MILLISECOND)
/* No banked move is billed by the wall clock, so it takes an early look to see a short sleep. */
#define FIRST_BANKED_TICK (2 * MILLISECOND)

typedef struct {
    Stopwatch watch;
    bool is_steady; /* it computed or slept throughout the last interval */
    bool is_banked; /* its bills add up, and so would any small error in them */
    pid_t warden;   /* 0 until the engine has a process */
    Usage usage;
    Nanos usage_taken; /* when */
    Nanos unmeasured;  /* time on turn since then, which was billed by the wall clock */
    Nanos counted;     /* the watch is up to date until then */
    Nanos watched;     /* when we last looked for a reply */
    Nanos own_time;    /* usage_own_time() as of then, if it is banked */
    Nanos held_up;     /* by us, in this turn */
    Nanos held_up_counted;
} Clock;

/* For a new process. The clock is all zeros, or was used before. */
void clock_reset(Clock *clock);
void clock_free(Clock *clock);
void clock_on_started(Clock *clock, pid_t warden);

/* Just before a message is written. `was_paused`: any CPU time since its last answer is a debt. */
void clock_start(Clock *clock, Nanos margin, bool was_paused);
/* The same, for a move that comes off a bank. */
void clock_start_banked(Clock *clock, Nanos margin, bool was_paused);
/* Time that it spent waiting for us to read a flood. An endless flood must still run out of time,
 * so no more than `most` is excused in one turn. */
void clock_excuse(Clock *clock, Nanos held_up, Nanos most);
/* Just after looking for a reply. */
void clock_update(Clock *clock, bool has_reply, Nanos allowance);
