/* How long each connection may still take to send its request. libmicrohttpd's own timeout starts
 * afresh with every byte, so a client that trickles could keep its place for ever. */
#pragma once

#include <stddef.h>
#include <sys/queue.h>

#include "base/units.h"

/* One connection's. Start with all zeros but `socket`. */
typedef struct Deadline {
    int socket;
    Nanos due; /* 0 while it is not running */
    TAILQ_ENTRY(Deadline) link;
} Deadline;

/* Those that are running, soonest first. Start with TAILQ_INIT. */
typedef TAILQ_HEAD(Deadlines, Deadline) Deadlines;

/* `due` is no sooner than any other's. */
void deadline_start(Deadlines *deadlines, Deadline *deadline, Nanos due);
void deadline_cancel(Deadlines *deadlines, Deadline *deadline);

/* Shuts down each socket that is overdue. Its owner then sees it end, and closes it. */
void deadlines_enforce(Deadlines *deadlines, Nanos now);
/* The time left to the soonest, or -1 if none is running. */
Nanos deadlines_wait(const Deadlines *deadlines, Nanos now);
