#include "builder/build_queue.h"

#include <stdlib.h>
#include <string.h>

#include "builder/lane.h"
#include "builder/language_trial.h"
#include "builder/sample.h"
#include "os/files.h"
#include "player/guards.h"

#define BUILD_TIME_LIMIT (30 * SECOND)

typedef struct {
    Entry entry;
    size_t number; /* as in Lane */
} QueuedEntry;

/* The entry that asks for it waits meanwhile, so no more than `jobs` commands run at once. */
typedef struct {
    Lane *lane;
    LanguageTrial trial;
    bool is_for_owner;
} Sample;

struct BuildQueue {
    uv_loop_t *loop;
    Settings settings;
    BuildContext context;
    Strings class_paths;
    Nanos time_limit;
    BuildHandler on_built;
    void *owner;

    LIST_OF(QueuedEntry) waiting;
    size_t entries_added;
    Lane *lanes; /* one for each job, then one for each sample */
    int jobs, lane_count;
    Sample *samples;             /* in the order of all_languages */
    BuildContext sample_context; /* borrows from `context` */
    bool is_closing;
    int holds; /* the owner's, and one for each callback that is due or running */
};

static void release(BuildQueue *queue)
{
    if (--queue->holds > 0)
        return;
    for (int i = 0; i < queue->lane_count; i++)
        lane_clear(&queue->lanes[i]);
    for (size_t i = 0; i < queue->waiting.count; i++)
        entry_free(&queue->waiting.items[i].entry);
    free(queue->waiting.items);
    free(queue->lanes);
    free(queue->samples);
    strings_free(&queue->class_paths);
    toolchain_close(queue->context.toolchain);
    free(queue->context.store);
    free(queue->context.course_files);
    strings_free(&queue->context.readable);
    free(queue);
}

static void on_advanced(uv_work_t *work, int status);

static void advance(void *owner)
{
    Lane *lane = owner;
    lane->is_on_thread = true;
    lane->queue->holds++;
    uv_queue_work(lane->queue->loop, &lane->work, lane_advance, on_advanced);
}

static bool is_being_built(const BuildQueue *queue, const Entry *entry)
{
    for (int i = 0; i < queue->jobs; i++)
        if (queue->lanes[i].is_busy &&
            string_equal(queue->lanes[i].entry.fingerprint, entry->fingerprint))
            return true;
    return false;
}

/* An entry whose twin is being built waits, and then finds the build done. */
static void start_next(BuildQueue *queue, Lane *lane)
{
    QueuedEntry *waiting = queue->waiting.items;
    size_t next = 0;
    while (next < queue->waiting.count && is_being_built(queue, &waiting[next].entry))
        next++;
    if (next == queue->waiting.count)
        return;
    lane->entry = waiting[next].entry;
    lane->number = waiting[next].number;
    memmove(waiting + next, waiting + next + 1, (--queue->waiting.count - next) * sizeof *waiting);
    lane->build = (Build){.context = &queue->context,
                          .entry = &lane->entry,
                          .time_limit = queue->time_limit,
                          .at_once = queue->jobs};
    lane->is_busy = true;
    advance(lane);
}

/* False unless a build that the host may have spoiled must have it to itself. */
static bool retry_alone(BuildQueue *queue)
{
    Lane *next = NULL;
    bool has_retry = false;
    bool is_quiet = true;
    for (Lane *lane = queue->lanes; lane < queue->lanes + queue->lane_count; lane++) {
        has_retry |= lane->is_retried;
        is_quiet &= !lane->is_busy || lane->awaits_sample || lane->awaits_quiet;
        next = lane->awaits_quiet && !next ? lane : next;
    }
    if (next && is_quiet) {
        for (int i = 0; i < queue->lane_count; i++)
            lane_close_runners(&queue->lanes[i]);
        next->awaits_quiet = false;
        advance(next);
    }
    return has_retry;
}

static void fill_lanes(BuildQueue *queue)
{
    if (queue->is_closing || retry_alone(queue))
        return;
    for (int i = 0; i < queue->jobs; i++)
        if (!queue->lanes[i].is_busy)
            start_next(queue, &queue->lanes[i]);
}

/* A command is trusted, and may read the folder that it was given in. */
static bool check_private(const BuildQueue *queue, Lane *lane)
{
    const Strings *readable = &lane->build.program.readable;
    Error *error = &lane->build.error;
    if (!queue->settings.sandbox || lane->entry.kind != ENTRY_FILES || readable->count == 0)
        return true;
    for (size_t i = 0; i < queue->class_paths.count; i++)
        if (!guards_check_private(queue->class_paths.items[i], "class", readable, error))
            return false;
    return guards_check_private(queue->context.store, "results", readable, error);
}

static void report(BuildQueue *queue, Lane *lane, bool succeeded)
{
    Build *build = &lane->build;
    if (succeeded) {
        queue->on_built(queue->owner, &lane->entry, &build->program, NULL);
        build->program = (Program){0};
    } else {
        if (!build->sample)
            error_prefix(&build->error, "entry %s", lane->entry.name);
        queue->on_built(queue->owner, &lane->entry, NULL, &build->error);
    }
    lane_clear(lane);
}

static Sample *sample_of(const BuildQueue *queue, const Language *language)
{
    return &queue->samples[language - all_languages];
}

static void start_sample(BuildQueue *queue, const Language *language, bool is_fresh)
{
    Lane *lane = sample_of(queue, language)->lane;
    lane->entry = sample_entry(language);
    lane->build = (Build){.context = &queue->sample_context,
                          .entry = &lane->entry,
                          .time_limit = BUILD_TIME_LIMIT,
                          .at_once = queue->jobs,
                          .sample = language,
                          .is_fresh = is_fresh};
    lane->is_busy = true;
    advance(lane);
}

static void await_samples(BuildQueue *queue, Lane *lane)
{
    Build *build = &lane->build;
    lane->awaits_sample = false;
    for (const Language *language = all_languages; language->name; language++) {
        Sample *sample = sample_of(queue, language);
        LanguageVerdict verdict = language_verdict(&sample->trial, build, lane->number);
        if (!(build->languages & LANGUAGE_BIT(language)) || verdict == LANGUAGE_CLEARED)
            continue;
        lane->awaits_sample = verdict == LANGUAGE_UNTRIED;
        if (verdict == LANGUAGE_FAILED) {
            build->error = sample->trial.failure;
            report(queue, lane, false);
        } else if (!sample->lane->is_busy) {
            sample->trial = (LanguageTrial){0};
            start_sample(queue, language, build->is_fresh);
        }
        return;
    }
    advance(lane);
}

static void after_sample(BuildQueue *queue, Lane *lane, bool has_passed)
{
    const Language *language = lane->build.sample;
    bool was_fresh = lane->build.is_fresh;
    LanguageTrial *trial = &sample_of(queue, language)->trial;
    language_trial_note(trial, &lane->build, has_passed);
    lane_close_runners(lane);
    if (sample_of(queue, language)->is_for_owner) {
        report(queue, lane, has_passed);
        return;
    }
    lane_clear(lane);
    /* The one in the cache may be from before the host was repaired. */
    if (!has_passed && !was_fresh) {
        start_sample(queue, language, true);
        return;
    }
    trial->last_entry = queue->entries_added;
    for (int i = 0; i < queue->jobs && !queue->is_closing; i++)
        if (queue->lanes[i].awaits_sample)
            await_samples(queue, &queue->lanes[i]);
}

static void go_on(BuildQueue *queue, Lane *lane)
{
    BuildState state = lane->build.state;
    if (state == BUILD_NEEDS_SAMPLES) {
        await_samples(queue, lane);
        return;
    }
    if (state == BUILD_NEEDS_QUIET) {
        lane->awaits_quiet = lane->is_retried = true;
        return;
    }
    bool is_well = state != BUILD_HOST_FAILED && check_private(queue, lane) &&
                   (state == BUILD_DONE || lane_start_command(lane, advance));
    if (is_well && state != BUILD_DONE)
        return;
    if (lane->build.sample)
        after_sample(queue, lane, is_well);
    else
        report(queue, lane, is_well);
}

static void on_advanced(uv_work_t *work, int status)
{
    (void)status;
    Lane *lane = work->data;
    BuildQueue *queue = lane->queue;
    lane->is_on_thread = false;
    if (!queue->is_closing)
        go_on(queue, lane);
    fill_lanes(queue);
    release(queue);
}

bool build_queue_check_threads(Error *error)
{
    enum { POOL_THREADS = 4, SPARE_THREADS = 2 };
    Demand threads = {.amounts[RESOURCE_TASKS] = POOL_THREADS + SPARE_THREADS};
    return !shortage_is_found(&threads, error) || fail_within(error, "cannot start our threads");
}

static void make_lanes(BuildQueue *queue)
{
    int languages = 0;
    while (all_languages[languages].name)
        languages++;
    queue->lane_count = queue->jobs + languages;
    queue->lanes = allocate((size_t)queue->lane_count, sizeof(Lane));
    for (int i = 0; i < queue->lane_count; i++) {
        queue->lanes[i] = (Lane){.loop = queue->loop, .settings = &queue->settings, .queue = queue};
        queue->lanes[i].work.data = &queue->lanes[i];
    }
    queue->samples = allocate((size_t)languages, sizeof(Sample));
    for (int i = 0; i < languages; i++)
        queue->samples[i].lane = &queue->lanes[queue->jobs + i];
}

BuildQueue *build_queue_open(uv_loop_t *loop, const char *store, const Settings *settings, int jobs,
                             BuildHandler on_built, void *owner)
{
    Error ignored; /* the first build meets the same trouble, and reports it */
    directory_make(store, &ignored);
    char *real_store = realpath(store, NULL);
    BuildQueue *queue = allocate(1, sizeof *queue);
    *queue = (BuildQueue){
        .loop = loop,
        .settings = *settings,
        .context = {.store = real_store ? real_store : string_copy(store),
                    .toolchain = toolchain_open(),
                    .memory = settings->memory,
                    .confined = settings->sandbox},
        .time_limit = BUILD_TIME_LIMIT,
        .on_built = on_built,
        .owner = owner,
        .jobs = jobs > 1 ? jobs : 1,
        .holds = 1,
    };
    queue->sample_context = queue->context;
    queue->sample_context.memory = sample_settings(settings).memory;
    queue->sample_context.starts_each = true;
    make_lanes(queue);
    return queue;
}

void build_queue_set_options(BuildQueue *queue, const BuildOptions *options)
{
    BuildContext *context = &queue->context;
    context->course_files = string_copy(options->course_files);
    context->starts_each = options->starts_each;
    strings_add_all(&context->readable, &options->readable);
    queue->sample_context.readable = context->readable;
    for (size_t i = 0; i < options->classes.count; i++)
        strings_add(&queue->class_paths, options->classes.items[i]);
}

void build_queue_set_time_limit(BuildQueue *queue, Nanos limit)
{
    queue->time_limit = limit;
}

void build_queue_add(BuildQueue *queue, const Entry *entry)
{
    LIST_ADD(&queue->waiting, (QueuedEntry){entry_copy(entry), ++queue->entries_added});
    fill_lanes(queue);
}

void build_queue_try_language(BuildQueue *queue, const Language *language)
{
    sample_of(queue, language)->is_for_owner = true;
    start_sample(queue, language, true);
}

void build_queue_close(BuildQueue *queue)
{
    queue->is_closing = true;
    for (int i = 0; i < queue->lane_count; i++) {
        Lane *lane = &queue->lanes[i];
        lane_close_runners(lane);
        if (lane->is_on_thread)
            uv_cancel((uv_req_t *)&lane->work);
    }
    release(queue);
}
