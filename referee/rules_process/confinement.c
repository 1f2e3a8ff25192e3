#include "rules_process/confinement.h"

#include <signal.h>
#include <stdlib.h>

#include "player/guards.h"
#include "rules_file/wire.h"

static bool is_tried, can_confine, trusts_all;
static Error why_not;

void rules_trust_all(void)
{
    trusts_all = true;
}

bool rules_may_run(const char *name, bool is_ours, Error *error)
{
    if (!is_tried) {
        Guards guards;
        can_confine = guards_try(&(GuardedPaths){0}, &guards, &why_not);
        guards_free(&guards);
    }
    is_tried = true;
    if (can_confine || is_ours || trusts_all || string_equal(getenv(TRUST_VARIABLE), "1"))
        return true;
    /* Its last sentence is about entries. */
    const char *cause = why_not.message;
    const char *end = strstr(cause, ". If you trust");
    return fail_host(
        error,
        "the rules of %s were not run: %.*s. If you trust the rules file, put " TRUST_VARIABLE
        "=1 before the command",
        name, (int)(end ? (size_t)(end - cause) : strlen(cause)), cause);
}

Launch rules_launch(const Game *game, const Program *program, int descriptor, int core)
{
    return (Launch){
        .program = program,
        .stdio = {descriptor, descriptor, descriptor},
        .confined = game->source && can_confine,
        .memory = RULES_MEMORY,
        .core = core,
    };
}

const char *rules_ending(const Game *game, const ProcessExit *process_exit, Error *error)
{
    ExitKind kind = process_exit->kind;
    if (kind == PROCESS_HOST_FAILED || kind == PROCESS_NOT_EXECUTABLE)
        error_set(error, STATUS_HOST, "the machine could not run the rules of %s (%s)", game->name,
                  process_failure_label(process_exit).text);
    else if (process_died_of(process_exit, SIGKILL) || process_died_of(process_exit, SIGTERM))
        error_set(error, STATUS_HOST,
                  "the rules of %s were ended from outside. Check that there is free memory",
                  game->name);
    else if (kind == PROCESS_OVER_MEMORY)
        return "used more than 1G of memory. Look for a list or a cache that only grows";
    else if (process_passed_a_limit(process_exit))
        return "started too many processes, or wrote too much. It needs to do neither";
    else
        return ENDED_PYTHON;
    return NULL;
}

bool rules_fail_stopped(const Game *game, const ProcessExit *process_exit, Error *error)
{
    const char *ending = rules_ending(game, process_exit, error);
    return ending && fail_usage(error, "%s.py %s", game->name, ending);
}
