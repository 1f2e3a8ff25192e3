/* Whose fault a failed step of a build may be. */
#pragma once

#include "base/text.h"
#include "player/doubt.h"

typedef struct {
    ProcessExit process_exit;
    pid_t first_process;
    bool timed_out;
    Text output; /* its start */
} StepOutcome;

static inline bool step_has_succeeded(const StepOutcome *outcome)
{
    return outcome->process_exit.kind == PROCESS_EXITED && outcome->process_exit.code == 0;
}

Doubt blame_step(const StepOutcome *outcome, const Program *step, const char *work);

/* Whether the output has a compiler's or a linker's error in it, or the host's trouble. */
bool blame_output_shows_error(const char *output);
