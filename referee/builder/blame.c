#include "builder/blame.h"

#include <string.h>

#include "builder/wrappers.h"

Doubt blame_step(const StepOutcome *outcome, const Program *step, const char *work)
{
    const ProcessExit *process_exit = &outcome->process_exit;
    /* A step always starts one of the host's own tools. */
    bool is_hosts =
        process_exit->kind == PROCESS_HOST_FAILED || process_exit->kind == PROCESS_NOT_EXECUTABLE;
    Error trouble;
    error_set(&trouble, STATUS_HOST, "cannot run its build (%s%s%s)",
              *process_exit->failed_step ? process_exit->failed_step : "exec",
              process_exit->code ? ": " : "",
              process_exit->code ? strerror(process_exit->code) : "");
    /* A timeout is in doubt too, since gcc and bash sleep between their attempts to fork. */
    return doubt_about(&(Incident){.program = step,
                                   .process_exit = process_exit,
                                   .output = text_string(&outcome->output),
                                   .trouble = is_hosts ? trouble.message : NULL,
                                   .is_measured = process_passed_a_limit(process_exit),
                                   .first_process = outcome->first_process,
                                   .allowed = demand_of_build(BUILD_MEMORY, work)});
}

bool blame_output_shows_error(const char *output)
{
    return strstr(output, "error: ") || output_suggests_shortage(output);
}
