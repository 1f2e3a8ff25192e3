/* How long each connection may still take to send its request. libmicrohttpd's own timeout starts
 * afresh with every byte, so a client that trickles could keep its place for ever. */
#pragma once

#include <stddef.h>
#include <sys/queue.h>

#include "base/units.h"

/* The time is for a whole request. A long body gets it afresh for each step. */
enum { DEADLINE_SECONDS = 15, DEADLINE_STEP_BYTES = 32 * 1024 };

/* One connection's. Start with all zeros but `socket`. */
typedef struct Deadline {
    int socket;
    Nanos due;    /* 0 while it is not running */
    size_t bytes; /* that have come since it started */
    TAILQ_ENTRY(Deadline) link;
} Deadline;

/* Those that are running, soonest first. Start with TAILQ_INIT. */
typedef TAILQ_HEAD(Deadlines, Deadline) Deadlines;

void deadline_start(Deadlines *deadlines, Deadline *deadline, Nanos now);
/* For a long body: starts it again once a step has come. */
void deadline_count_bytes(Deadlines *deadlines, Deadline *deadline, size_t bytes, Nanos now);
void deadline_cancel(Deadlines *deadlines, Deadline *deadline);

/* Shuts down each socket that is overdue. Its owner then sees it end, and closes it. */
void deadlines_enforce(Deadlines *deadlines, Nanos now);
/* The time left to the soonest, or -1 if none is running. */
Nanos deadlines_wait(const Deadlines *deadlines, Nanos now);
