/* Whether the host could have caused a program's failure, and how more tries settle that. Games,
 * checks and builds all go by these rules. */
#pragma once

#include <sys/types.h>

#include "match/process_exit.h"
#include "player/program.h"
#include "player/shortage.h"

typedef enum {
    HOST_BLAMELESS, /* the program's own measured use passed its allowance */
    HOST_POSSIBLE,  /* nothing points to the host, but a shortage can be silent */
    HOST_SUSPECTED, /* there are signs of one, which a program can fake */
    HOST_CERTAIN,
} HostPart;

typedef struct {
    HostPart host;
    bool lacks_files; /* the program must be built again */
    Demand allowed;
    Demand asked; /* the most that it may have asked for when it failed */
    Error trouble;
} Doubt;

/* What is known of a program that has failed. */
typedef struct {
    const Program *program;
    const ProcessExit *process_exit;
    const char *output;
    const char *trouble; /* set when we know that the host failed */
    bool is_measured;    /* it passed its allowance */
    bool is_estimated;   /* it is late only by an estimate */
    bool is_unconfined;  /* it can remove its own files */
    bool has_full_heap;  /* the one whose size we set */
    pid_t first_process; /* or 0 */
    Demand allowed;
} Incident;

Doubt doubt_about(const Incident *incident);
Doubt doubt_for_lost_files(bool may_be_its_doing);
/* When both engines of a game failed. */
void doubt_merge(Doubt *doubt, const Doubt *other);

/* Whether the failure is worth another try. `at_once` is how many ran side by side.
 * `has_failed_alone` is set when the program is known to fail in this way by itself. */
bool doubt_is_reasonable(const Doubt *doubt, int at_once, bool has_failed_alone);
/* Signs that a program can fake, and that the host's figures do not bear out. */
bool doubt_has_only_signs(const Doubt *doubt, int at_once);
/* Adds to `trouble` why a failure with no sign of a shortage is in doubt. */
void doubt_name_limit(Doubt *doubt, int at_once);

/* All zeros before the first. */
typedef struct {
    int made, on_healthy_host;
    Error lack; /* the last that was found */
} Tries;

typedef enum { NEEDS_ANOTHER_TRY, PROGRAM_HAS_FAILED, HOST_HAS_FAILED } Settlement;

/* After each try that ended in a reasonable doubt. All but the first must be made alone, since this
 * tries the host. It adds what it finds to `trouble`. */
Settlement doubt_settle(Doubt *doubt, Tries *tries);
