#include "builder/blame.h"

#include <string.h>
#include <sys/param.h>

#include "builder/step_commands.h"
#include "builder/wrappers.h"
#include "os/files.h"

bool blame_is_in_doubt(Build *build)
{
    int at_once = build->tries.made > 0 ? 1 : build->at_once;
    if ((build->has_failed_alone && build->doubt.host != HOST_CERTAIN) ||
        !doubt_is_reasonable(&build->doubt, at_once, false))
        return false;
    Settlement settlement = doubt_settle(&build->doubt, &build->tries);
    if (settlement == PROGRAM_HAS_FAILED) {
        build->tries = (Tries){.made = 1};
        build->has_failed_alone = true;
        build->may_yet_build = true;
        return false;
    }
    build->state = settlement == NEEDS_ANOTHER_TRY ? BUILD_NEEDS_QUIET : BUILD_HOST_FAILED;
    build->error = build->doubt.trouble;
    return true;
}

/* A Makefile may remove its own files, but not the folder. */
bool blame_doubts_files(Build *build)
{
    build->doubt.lacks_files = work_folder_has_lost_files(&build->work);
    if (!build->doubt.lacks_files)
        return false;
    build->doubt = doubt_for_lost_files(path_exists(build->work.path));
    return blame_is_in_doubt(build);
}

static Doubt doubt_about_step(const StepOutcome *outcome, const Program *step, const char *work)
{
    const ProcessExit *process_exit = &outcome->process_exit;
    /* A step always starts one of the host's own tools. */
    bool is_hosts =
        process_exit->kind == PROCESS_HOST_FAILED || process_exit->kind == PROCESS_NOT_EXECUTABLE;
    Error trouble;
    error_set(&trouble, STATUS_HOST, "cannot run its build (%s)",
              process_failure_label(process_exit).text);
    /* A timeout is in doubt too, since gcc and bash sleep between their attempts to fork. */
    return doubt_about(&(Incident){.program = step,
                                   .process_exit = process_exit,
                                   .output = text_string(&outcome->output),
                                   .trouble = is_hosts ? trouble.message : NULL,
                                   .is_measured = process_passed_a_limit(process_exit),
                                   .first_process = outcome->first_process,
                                   .allowed = demand_of_build(BUILD_MEMORY, work)});
}

bool blame_doubts_step(Build *build, const Program *step)
{
    if (blame_doubts_files(build))
        return true;
    Doubt *doubt = &build->doubt;
    *doubt = doubt_about_step(&build->outcome, step, build->work.path);
    if (doubt->host == HOST_BLAMELESS)
        return false;
    if (build->outcome.process_exit.kind == PROCESS_SIGNALED)
        doubt->host = MAX(doubt->host, HOST_SUSPECTED);
    build->may_yet_build |= shortage_is_possible(&doubt->allowed, build->at_once);
    /* Our tools say so when they are refused, but a student's own commands may not. */
    bool may_be_silent = step_uses_path(build->recipe.step) && !step_shows_error(&build->outcome);
    return (doubt->host != HOST_POSSIBLE || may_be_silent) && blame_is_in_doubt(build);
}
