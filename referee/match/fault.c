#include "match/fault.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static const char *const reason_names[] = {
    [REASON_RULES] = "rules",
    [REASON_TIMEOUT] = "timeout",
    [REASON_ILLEGAL_MOVE] = "illegal_move",
    [REASON_CRASH] = "crash",
    [REASON_NO_START] = "no_start",
    [REASON_MEMORY] = "memory",
    [REASON_RESOURCE] = "resource",
    [REASON_UNKNOWN] = "other",
};

const char *reason_name(Reason reason)
{
    return reason_names[reason];
}

const char *reason_title(Reason reason)
{
    static const char *const titles[] = {
        [REASON_RULES] = "By the rules",
        [REASON_TIMEOUT] = "Out of time",
        [REASON_ILLEGAL_MOVE] = "An illegal move",
        [REASON_CRASH] = "A crash",
        [REASON_NO_START] = "No start",
        [REASON_MEMORY] = "Out of memory",
        [REASON_RESOURCE] = "Over a limit",
        [REASON_UNKNOWN] = "A fault",
    };
    return titles[reason];
}

Reason reason_from_name(const char *name)
{
    Reason reason = REASON_RULES;
    while (reason < REASON_UNKNOWN && strcmp(reason_names[reason], name) != 0)
        reason++;
    return reason;
}

Fault fault_copy(const Fault *fault)
{
    Fault copy = *fault;
    copy.detail = string_copy(fault->detail);
    copy.evidence = string_copy(fault->evidence);
    return copy;
}

void fault_free(Fault *fault)
{
    free(fault->detail);
    free(fault->evidence);
    *fault = (Fault){0};
}
