#include "builder/build.h"

#include <stdlib.h>
#include <string.h>

#include "builder/blame.h"
#include "builder/cache.h"
#include "builder/detect.h"
#include "builder/neighbours.h"
#include "os/files.h"
#include "submission/classified_file.h"
#include "submission/disk_tree.h"
#include "submission/file_name.h"
#include "submission/normalize.h"
#include "submission/stored_copy.h"

#define MAX_PRODUCT_BYTES (256 * MIB)
enum { MAX_RETRIES = 2, MAX_PRODUCTS = 20000 };

static bool finish(Build *build, bool is_lasting)
{
    build->state = BUILD_DONE;
    if (is_lasting)
        link_neighbours(&build->recipe, build->work);
    return invoke_engine(build->context, &build->recipe, build->work, &build->program,
                         &build->error) &&
           (!is_lasting || cache_save(build->context, build->entry->fingerprint, &build->recipe,
                                      build->made_from != NULL, &build->error));
}

static bool run_step(Build *build)
{
    const Fault *broken = &build->recipe.broken;
    /* What detection alone found is quickly found again, and may depend on what is installed. */
    if (broken->detail || build->recipe.step == STEP_NONE)
        return finish(build, !broken->detail || build->made_from);
    build->state = BUILD_HAS_COMMAND;
    return invoke_step(build->context, &build->recipe, build->work, build->first_error != NULL,
                       &build->program, &build->error);
}

/* Without one, Node takes its module rules from whatever project the results are kept in, and an
 * older Node cannot tell that a `.js` file is a module. */
static bool write_node_package(Build *build, const Files *files)
{
    bool has_imports = false;
    bool has_exports_object = false;
    for (size_t i = 0; i < files->count; i++) {
        const char *text = text_string(&files->items[i].bytes);
        if (!string_ends_with(files->items[i].path, ".js"))
            continue;
        has_imports |= string_starts_with(text, "import ") || strstr(text, "\nimport ");
        has_exports_object |= strstr(text, "module.exports") || strstr(text, "\nexports.");
    }
    File package = {.path = string_copy("package.json")};
    text_add(&package.bytes,
             has_imports && !has_exports_object ? "{\"type\":\"module\"}\n" : "{}\n");
    bool written = path_exists_in(build->work, package.path) ||
                   disk_tree_write(build->work, &package, 0666, &build->error);
    file_free(&package);
    return written;
}

static bool write_work(Build *build, const Files *files)
{
    bool written = cache_reset(build->context, build->entry->fingerprint, &build->error);
    for (size_t i = 0; written && i < files->count; i++) {
        const File *file = &files->items[i];
        ClassifiedFile classified = classify_file(file);
        bool runs = classified.role == ROLE_NATIVE || classified.role == ROLE_SCRIPT ||
                    string_starts_with(file_text(&classified), "#!");
        written = disk_tree_write(build->work, file, runs ? 0777 : 0666, &build->error);
    }
    return written &&
           (!(build->recipe.needs & TOOL_BIT(TOOL_NODE)) || write_node_package(build, files));
}

static bool start_afresh(Build *build)
{
    Files files = {0};
    bool started = stored_copy_load(build->context->store, entry_own_fingerprint(build->entry),
                                    &files, &build->error);
    if (started) {
        files_normalize(&files);
        recipe_free(&build->recipe);
        build->recipe = detect_recipe(&files, NULL);
        build->made_from = NULL;
        started = (build->recipe.broken.detail || write_work(build, &files)) && run_step(build);
    }
    files_free(&files);
    return started;
}

static bool start(Build *build)
{
    const Entry *entry = build->entry;
    if (entry->kind == ENTRY_COMMAND) {
        build->state = BUILD_DONE;
        return invoke_command(build->context, entry, &build->program, &build->error);
    }
    if (entry->refusal) {
        build->recipe.language = "unknown";
        build->recipe.broken = build_fault(CAUSE_REFUSED, entry->refusal, NULL);
        return finish(build, false);
    }
    build->work = cache_work_path(build->context, entry->fingerprint);
    if (digest_is_valid(entry->fingerprint) &&
        cache_load(build->context, entry->fingerprint, &build->recipe))
        return finish(build, false);
    return start_afresh(build);
}

static bool read_work(Build *build, Files *given, Files *made)
{
    Files listed = {0};
    /* A build that locks or removes its own folder has made nothing. */
    bool is_read = disk_tree_list(build->work, NULL, MAX_PRODUCTS, &listed, &build->error) ||
                   build->error.status != STATUS_HOST;
    int64_t room = MAX_PRODUCT_BYTES;
    for (size_t i = 0; is_read && i < listed.count; i++) {
        File *file = &listed.items[i];
        if (file->kind != FILE_REGULAR || file->size > room)
            continue;
        room -= file->size;
        is_read =
            disk_tree_read(build->work, file, &file->bytes, &build->error) != READ_HOST_FAILED;
        Files *list = disk_tree_is_as_written(file) ? given : made;
        LIST_ADD(list, *file);
        *file = (File){0};
    }
    files_free(&listed);
    return is_read;
}

static bool find_what_was_made(Build *build)
{
    Files given = {0};
    Files made = {0};
    bool found = read_work(build, &given, &made);
    if (found) {
        build->made_from = build->recipe.language;
        recipe_free(&build->recipe);
        build->recipe = detect_recipe(&given, &made);
        if (word_is_among(build->recipe.language, "executable unknown") &&
            !string_equal(build->made_from, "unknown"))
            build->recipe.language = build->made_from;
    }
    files_free(&given);
    files_free(&made);
    return found && run_step(build);
}

static bool after_success(Build *build)
{
    if (build->recipe.step == STEP_MAKE)
        return find_what_was_made(build);
    if (!build->recipe.main)
        build->recipe.broken =
            build_fault(CAUSE_NO_PROGRAM,
                        "No class has a main method. Add `public static void main(String[] args)`.",
                        build->first_error);
    return finish(build, true);
}

static bool has_product(const Files *made)
{
    for (size_t i = 0; i < made->count; i++) {
        FileRole role = classify_file(&made->items[i]).role;
        if (role == ROLE_NATIVE || role == ROLE_CLASS)
            return true;
    }
    return false;
}

/* The script went on to start its engine with no input, so how it ended tells nothing. */
static bool judge_rehearsal(Build *build)
{
    ProcessExit *process_exit = &build->outcome.process_exit;
    if (process_exit->kind == PROCESS_HOST_FAILED || process_exit->kind == PROCESS_OVER_DISK)
        return true;
    Files given = {0};
    Files made = {0};
    bool is_read = read_work(build, &given, &made);
    build->recipe.is_rehearsed = has_product(&made);
    files_free(&given);
    files_free(&made);
    bool has_failed = !build->recipe.is_rehearsed &&
                      blame_output_shows_error(text_string(&build->outcome.output));
    *process_exit = (ProcessExit){.kind = PROCESS_EXITED, .code = has_failed};
    build->outcome.timed_out = false;
    return is_read;
}

static bool after_step(Build *build)
{
    if (build->recipe.step == STEP_REHEARSE && !judge_rehearsal(build))
        return false;
    StepOutcome *outcome = &build->outcome;
    Blame blame = blame_step(outcome, build->work, &build->error);
    if (blame == BLAME_NOBODY)
        return after_success(build);
    if (blame != BLAME_STUDENT && build->retries++ < MAX_RETRIES) {
        string_replace(&build->first_error, NULL);
        return start_afresh(build);
    }
    if (blame == BLAME_HOST)
        return false;
    const char *output = text_string(&outcome->output);
    if (!build->first_error && build->recipe.sources.count > 1 &&
        build->recipe.runner != RUN_SCRIPT && outcome->process_exit.kind == PROCESS_EXITED) {
        build->first_error = string_copy(output);
        return run_step(build);
    }
    if (build->recipe.spare) {
        string_replace(&build->recipe.main, build->recipe.spare);
        build->recipe.language = "executable";
        return finish(build, blame == BLAME_STUDENT);
    }
    build->recipe.broken =
        blame_fault(outcome, build->recipe.step, build->time_limit,
                    build->first_error ? build->first_error : output, build->work);
    return finish(build, blame == BLAME_STUDENT);
}

void build_advance(Build *build)
{
    program_free(&build->program);
    if (!(build->state == BUILD_NEW ? start(build) : after_step(build)))
        build->state = BUILD_HOST_FAILED;
    text_free(&build->outcome.output);
    build->outcome = (StepOutcome){0};
}

void build_free(Build *build)
{
    program_free(&build->program);
    text_free(&build->outcome.output);
    free(build->work);
    recipe_free(&build->recipe);
    free(build->first_error);
}
