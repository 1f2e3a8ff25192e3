#include "builder/build.h"

#include <stdlib.h>

#include "builder/after_step.h"
#include "builder/blame.h"
#include "builder/cache.h"
#include "builder/candidates.h"
#include "builder/neighbours.h"
#include "builder/no_program.h"
#include "builder/plan.h"
#include "builder/sample.h"
#include "builder/sources.h"
#include "submission/main_file.h"

static bool note_handed_in(Build *build)
{
    strings_add(&build->program.handed_in, build->context->store);
    if (build->entry->source)
        strings_add(&build->program.handed_in, build->entry->source);
    return true;
}

static bool invoke(Build *build)
{
    Program *program = &build->program;
    if (!invoke_engine(build->context, &build->recipe, build->work.path, program, &build->error))
        return false;
    if (!program_is_broken(program)) {
        program->build_folder = string_copy(build->work.path);
        program->file_count = program_count_files(program);
    }
    return note_handed_in(build);
}

/* A dry run starts the program, unless choosing it has done that. */
static bool hand_over(Build *build)
{
    const Candidate *chosen = build->in_hand;
    bool was_started = chosen && chosen->state != CANDIDATE_ALONE;
    bool must_answer = build->context->starts_each && !program_is_broken(&build->program);
    if (must_answer && was_started)
        build->program.broken = fault_copy(&chosen->fault);
    build->is_finished = true;
    build->is_trial_brief = false;
    build->state = must_answer && !was_started ? BUILD_HAS_TRIAL : BUILD_DONE;
    return true;
}

static bool keep_and_hand_over(Build *build)
{
    if (!build->recipe.broken.detail && blame_doubts_files(build))
        return true;
    build->recipe.step_needs = build->tools_tried;
    /* Whoever removed the files, the next run may find them left alone. */
    build->is_kept &= !build->doubt.lacks_files;
    return invoke(build) &&
           (!build->is_kept || cache_save(build->context, build->entry->fingerprint, &build->recipe,
                                          build->project.language != NULL, &build->error)) &&
           hand_over(build);
}

static bool finish(Build *build, bool is_kept)
{
    build->is_kept = is_kept;
    build->state = BUILD_NEEDS_SAMPLES;
    return (build->languages && !build->sample) || keep_and_hand_over(build);
}

/* The candidate in hand is built, or its recipe is broken. */
static bool after_building(Build *build)
{
    Candidate *candidate = build->in_hand;
    bool is_broken = build->recipe.broken.detail != NULL;
    if (!is_broken) {
        link_neighbours(&build->recipe, build->work.path, &build->links);
        build->work.file_count = count_built_files(build->work.path);
    }
    if (build->is_chosen)
        return finish(build, !is_broken);
    build->state = BUILD_CHOOSING;
    if (is_broken) {
        candidate->state = CANDIDATE_BROKEN;
        candidate->fault = fault_copy(&build->recipe.broken);
        candidate->language = build->recipe.language;
        if (candidate->role == ROLE_MAKEFILE && !candidate->is_course) {
            build->in_hand = NULL; /* the list may move */
            candidates_add_uncompiled(&build->candidates, &build->work.all,
                                      &build->work.course_paths);
        }
    } else if (build->candidates.count == 1) {
        candidate->state = CANDIDATE_ALONE;
    } else {
        build->state = BUILD_HAS_TRIAL;
        build->is_trial_brief = !choice_is_favourite(&build->candidates, candidate);
        return invoke(build);
    }
    return true;
}

static bool run_step(Build *build)
{
    build->state = BUILD_HAS_COMMAND;
    return invoke_step(build->context, &build->recipe, build->work.path, build->first_error != NULL,
                       &build->program, &build->error) &&
           note_handed_in(build);
}

/* What a project made is in the project's language, and may load its tools' libraries. Its data
 * may lie beside the main source. */
static void inherit_from_project(Build *build)
{
    Recipe *recipe = &build->recipe;
    const Recipe *project = &build->project;
    if (string_equal(recipe->language, "executable") && !string_equal(project->language, "unknown"))
        recipe->language = project->language;
    if (build->in_hand->role != ROLE_NATIVE || recipe->broken.detail)
        return;
    recipe->wants = project->step_needs & (TOOL_BIT(TOOL_CC) | TOOL_BIT(TOOL_CXX));
    recipe->commands = string_copy(project->commands);
    ClassifiedFiles sources = main_file_among(&build->work.all, ROLE_SOURCE, false);
    if (project->step != STEP_MAKE && sources.count > 0 &&
        string_starts_with(sources.items->file->path, recipe->folder))
        strings_add(&recipe->sources, from_folder(recipe, sources.items));
    free(sources.items);
}

static bool has_tools(Build *build)
{
    ToolSet needs = build->recipe.needs | build->recipe.step_needs;
    build->tools_tried |= needs;
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++)
        if ((needs & TOOL_BIT(kind)) &&
            !toolchain_find(build->context->toolchain, kind, &build->error))
            return false;
    return true;
}

static void take_in_hand(Build *build, Candidate *candidate, Recipe recipe)
{
    unlink_neighbours(&build->links);
    build->work.file_count = 0;
    string_replace(&build->first_error, NULL);
    recipe_free(&build->recipe);
    build->recipe = recipe;
    build->in_hand = candidate;
}

static const ClassifiedFile *file_of(const Build *build, const Candidate *candidate)
{
    return classified_files_find(&build->work.all, candidate->path);
}

static bool begin(Build *build, Candidate *candidate)
{
    const ClassifiedFile *file = file_of(build, candidate); /* a build may have removed it */
    const ClassifiedFiles *all = &build->work.all;
    take_in_hand(build, candidate, file ? plan_recipe(file, all) : no_program_among(all));
    if (candidate->is_course && build->recipe.step == STEP_COMPILE_C)
        add_function_beside_main(&build->recipe, all, &build->work.course_paths);
    if (build->project.language)
        inherit_from_project(build);
    if (build->recipe.broken.detail) {
        build->may_yet_build = true; /* with an interpreter that is installed later */
        return after_building(build);
    }
    if (!has_tools(build)) {
        if (!*build->lacking_tool.message && choice_is_favourite(&build->candidates, candidate))
            build->lacking_tool = build->error;
        candidate->state = CANDIDATE_LACKS_TOOL;
        return !build->is_chosen;
    }
    build->languages |= sample_languages_of(&build->recipe);
    return build->recipe.step == STEP_NONE ? after_building(build) : run_step(build);
}

static Recipe broken_recipe(const Build *build, const Choice *choice)
{
    const ClassifiedFile *chosen = choice->chosen ? file_of(build, choice->chosen) : NULL;
    const ClassifiedFile *rival = choice->rival ? file_of(build, choice->rival) : NULL;
    if (!chosen || (choice->rival && !rival))
        return no_program_among(&build->work.all);
    if (rival)
        return no_program_between(chosen, rival);
    return (Recipe){.language = choice->chosen->language,
                    .file = plan_file_name(chosen->file),
                    .broken = fault_copy(&choice->chosen->fault)};
}

static bool choose(Build *build)
{
    Candidate *next = choice_next(&build->candidates);
    if (next)
        return begin(build, next);
    Choice choice = choice_make(&build->candidates);
    if (choice.lacks_tool) {
        build->error = build->lacking_tool;
        return false;
    }
    build->is_chosen = true;
    if (!choice.chosen || choice.rival || choice.chosen->state == CANDIDATE_BROKEN) {
        take_in_hand(build, NULL, broken_recipe(build, &choice));
        return finish(build, !build->may_yet_build);
    }
    /* A later candidate has taken the place of its products. */
    return choice.chosen == build->in_hand ? finish(build, true) : begin(build, choice.chosen);
}

static bool start_afresh(Build *build)
{
    take_in_hand(build, NULL, (Recipe){0});
    recipe_free(&build->project);
    candidates_free(&build->candidates);
    build->is_chosen = false;
    build->is_fresh = true;
    build->state = BUILD_CHOOSING;
    if (build->sample)
        work_folder_load_sample(&build->work, build->sample);
    else if (!work_folder_load(&build->work, build->context, build->entry, &build->error))
        return false;
    build->candidates = candidates_find(&build->work.all, &build->work.course_paths);
    build->may_yet_build = build->candidates.count == 0;
    return build->candidates.count == 0 ||
           (cache_reset(build->context, build->entry->fingerprint, &build->error) &&
            work_folder_write(&build->work, &build->error));
}

static bool start(Build *build)
{
    const Entry *entry = build->entry;
    if (entry->kind == ENTRY_COMMAND)
        return invoke_command(build->context, entry, &build->program, &build->error) &&
               hand_over(build);
    if (entry->refusal) {
        build->recipe.language = "unknown";
        build->recipe.broken = build_fault(CAUSE_REFUSED, entry->refusal, NULL);
        return finish(build, false);
    }
    if (!build->work.path)
        build->work.path = cache_work_path(build->context, entry->fingerprint);
    recipe_free(&build->recipe);
    build->is_finished = false;
    bool may_be_kept = !build->is_fresh && (build->sample || digest_is_valid(entry->fingerprint));
    if (!may_be_kept || !cache_load(build->context, entry->fingerprint, &build->recipe))
        return start_afresh(build);
    build->languages = sample_languages_of(&build->recipe);
    build->work.file_count = count_built_files(build->work.path);
    return finish(build, false);
}

static bool after_project(Build *build)
{
    size_t place = (size_t)(build->in_hand - build->candidates.items);
    recipe_free(&build->project);
    build->project = build->recipe;
    build->recipe = (Recipe){0};
    build->in_hand = NULL;
    build->state = BUILD_CHOOSING;
    WorkFolder *work = &build->work;
    if (!work_folder_read(work, &build->error))
        return false;
    candidates_replace_project(&build->candidates, place, &work->all, &work->made,
                               &work->course_paths);
    return true;
}

static bool after_success(Build *build)
{
    Step step = build->recipe.step;
    if (step == STEP_MAKE || step == STEP_CMAKE || step == STEP_CARGO)
        return after_project(build);
    if (build->recipe.runner == RUN_NATIVE)
        work_folder_make_runnable(&build->work, build->recipe.folder, NATIVE_PRODUCT);
    if (!build->recipe.main)
        build->recipe.broken =
            build_fault(CAUSE_NO_PROGRAM,
                        "No class has a main method. Add `public static void main(String[] args)`. "
                        "If the course has a driver, the instructor gives it with --with.",
                        build->first_error);
    return after_building(build);
}

static bool after_step(Build *build, const Program *step)
{
    if (build->recipe.step == STEP_REHEARSE && !step_judge_rehearsal(build))
        return false;
    StepOutcome *outcome = &build->outcome;
    if (step_has_succeeded(outcome))
        return after_success(build);
    if (blame_doubts_step(build, step))
        return true;
    if (step_add_lacking_folder(build))
        return start_afresh(build);
    if (!build->first_error && build->recipe.sources.count > 1 &&
        build->recipe.runner != RUN_SCRIPT && outcome->process_exit.kind == PROCESS_EXITED) {
        build->first_error = string_copy(text_string(&outcome->output));
        return run_step(build);
    }
    step_break_recipe(build, step);
    return after_building(build);
}

static void after_trial(Build *build)
{
    if (blame_is_in_doubt(build)) {
        fault_free(&build->trial);
        return;
    }
    Fault *fault = build->is_finished ? &build->program.broken : &build->in_hand->fault;
    *fault = build->trial;
    build->trial = (Fault){0};
    if (!build->is_finished)
        build->in_hand->state = fault->detail ? CANDIDATE_SILENT : CANDIDATE_ANSWERED;
    build->state = build->is_finished ? BUILD_DONE : BUILD_CHOOSING;
}

static bool judge_sample(Build *build)
{
    if (!program_is_broken(&build->program))
        return true;
    sample_explain(build->sample, &build->program.broken, !build->recipe.broken.detail,
                   build->context->toolchain, &build->error);
    sample_mention_limit(build->work.path, &build->error);
    return false;
}

void build_advance(Build *build)
{
    if (build->state == BUILD_HOST_FAILED)
        return;
    Program ended = {0};
    if (!build->is_finished || build->state == BUILD_NEEDS_QUIET) {
        ended = build->program;
        build->program = (Program){0};
    }
    bool is_well = true;
    if (build->state == BUILD_HAS_TRIAL)
        after_trial(build);
    else if (build->state == BUILD_NEEDS_SAMPLES)
        is_well = keep_and_hand_over(build);
    else
        is_well = build->state == BUILD_HAS_COMMAND ? after_step(build, &ended) : start(build);
    program_free(&ended);
    while (is_well && build->state == BUILD_CHOOSING)
        is_well = choose(build);
    if (is_well && build->sample && build->state == BUILD_DONE)
        is_well = judge_sample(build);
    else if (build->sample && build->state == BUILD_HOST_FAILED)
        error_prefix(&build->error, "%s does not work on this machine",
                     tool_language(build->sample->tool));
    if (!is_well)
        build->state = BUILD_HOST_FAILED;
    text_free(&build->outcome.output);
    build->outcome = (StepOutcome){0};
}

void build_free(Build *build)
{
    program_free(&build->program);
    text_free(&build->outcome.output);
    fault_free(&build->trial);
    work_folder_free(&build->work);
    candidates_free(&build->candidates);
    recipe_free(&build->recipe);
    recipe_free(&build->project);
    strings_free(&build->links);
    free(build->first_error);
}
