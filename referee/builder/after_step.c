#include "builder/after_step.h"

#include <stdlib.h>

#include "builder/failed_step.h"
#include "submission/file_name.h"

enum { MAX_EMPTY_FOLDERS = 4 };

bool step_judge_rehearsal(Build *build)
{
    ProcessExit *process_exit = &build->outcome.process_exit;
    if (process_exit->kind == PROCESS_HOST_FAILED || process_exit->kind == PROCESS_OVER_DISK)
        return true;
    bool is_read = work_folder_read(&build->work, &build->error);
    for (size_t i = 0; i < build->work.made.count; i++)
        build->recipe.is_rehearsed |= build->work.made.items[i].role != ROLE_OTHER;
    bool has_failed = !build->recipe.is_rehearsed && step_shows_error(&build->outcome);
    *process_exit = (ProcessExit){.kind = PROCESS_EXITED, .code = has_failed};
    build->outcome.timed_out = false;
    return is_read;
}

bool step_add_lacking_folder(Build *build)
{
    Strings *folders = &build->work.empty_folders;
    char *lacking = build->recipe.step == STEP_MAKE
                        ? failed_step_lacking_folder(text_string(&build->outcome.output))
                        : NULL;
    char *given = lacking ? string_format("%s%s", build->recipe.folder, lacking) : NULL;
    char *folder = given ? file_name_normalize(given) : NULL;
    bool is_new = folder && folders->count < MAX_EMPTY_FOLDERS && !strings_contain(folders, folder);
    if (is_new)
        strings_add(folders, folder);
    free(folder);
    free(given);
    free(lacking);
    return is_new;
}

void step_break_recipe(Build *build, const Program *step)
{
    const StepOutcome *outcome = &build->outcome;
    const char *output = text_string(&outcome->output);
    FailedStep failed = {.outcome = outcome,
                         .step = build->recipe.step,
                         .time_limit = recipe_time_limit(&build->recipe, build->time_limit),
                         .output = build->first_error ? build->first_error : output,
                         .work = build->work.path,
                         .files = &build->work.all,
                         .confined = build->context->confined ? step : NULL};
    bool is_for_a_lack = false;
    build->recipe.broken = failed_step_explain(&failed, &is_for_a_lack);
    build->may_yet_build |= is_for_a_lack;
}
