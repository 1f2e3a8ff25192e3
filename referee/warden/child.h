/* Starting a program: all that happens between vfork and exec. */
#pragma once

#include "warden/account.h"
#include "warden/message.h"

/* What a confined child does to itself. */
typedef struct {
    int ruleset, landlock_version; /* -1 and 0 with no Landlock */
    Account account;
    uint64_t key; /* the system-call filter's */
    bool has_private_shm;
    bool filters_own_signals;
    bool needs_proc_rules; /* the warden cannot serve it /proc/self */
} Restraints;

typedef struct {
    const Order *order;
    const char *directory; /* NULL for ours */
    Strings argv, environment;
    const Restraints *restraints; /* NULL when it is not confined */

    pid_t pid;           /* once it runs; else 0 */
    ProcessExit failure; /* why it does not */
} Child;

/* Gives the child its arguments and environment. `scratch` stands in for "$SCRATCH". */
Child child_prepare(const Order *order, const char *scratch);
/* Returns when the program runs or has failed to. */
void child_start(Child *child);
void child_free(Child *child);
