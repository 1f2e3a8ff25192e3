/* How one command of a build ended. */
#pragma once

#include <string.h>
#include <sys/types.h>

#include "base/text.h"
#include "match/process_exit.h"
#include "player/complaints.h"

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

/* Whether the output has a compiler's or a linker's error in it, or the host's trouble. */
static inline bool step_shows_error(const StepOutcome *outcome)
{
    const char *output = text_string(&outcome->output);
    return strstr(output, "error: ") || output_complains(output);
}
