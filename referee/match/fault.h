/* How a game ended, and what an engine did wrong. */
#pragma once

#include "base/units.h"

typedef enum {
    REASON_RULES,
    REASON_TIMEOUT,
    REASON_ILLEGAL_MOVE,
    REASON_CRASH,
    REASON_NO_START,
    REASON_MEMORY,
    REASON_RESOURCE,
    REASON_UNKNOWN, /* a fault that a later release recorded */
} Reason;

const char *reason_name(Reason reason);
/* For a heading: "Out of time". */
const char *reason_title(Reason reason);
Reason reason_from_name(const char *name);

/* Where the time of one answer went. */
typedef struct {
    Nanos billed, wall, cpu, wait;
} Timing;

typedef struct {
    Reason reason;
    const char *cause; /* a fixed name for the diagnosis, such as "not_flushed" */
    char *detail;      /* for the student, in our words only: what happened, and the fix */
    char *evidence;    /* what the engine or its compiler wrote, cleaned; may be NULL */
    int ply;           /* that it was asked for; 0 before it was ready */
    Timing timing;
} Fault;

/* In evidence, it heads what came out only when we probed. */
#define LATE_OUTPUT "stdout, after the deadline"

Fault fault_copy(const Fault *fault);
void fault_free(Fault *fault);
