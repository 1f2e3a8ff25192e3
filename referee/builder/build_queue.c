#include "builder/build_queue.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "builder/builtin_program.h"
#include "builder/step.h"
#include "builder/trial.h"
#include "os/files.h"
#include "player/guards.h"

#define BUILD_TIME_LIMIT (30 * SECOND)

/* Builds one entry at a time. It is on a worker thread, or running a command, or idle. */
typedef struct {
    BuildQueue *queue;
    uv_work_t work;
    StepRunner *runner;
    TrialRunner *trial;
    bool is_busy, is_on_thread;
    Entry entry;
    Build build;
} Lane;

struct BuildQueue {
    uv_loop_t *loop;
    Settings settings;
    BuildContext context;
    Strings class_paths;
    Nanos time_limit;
    BuildHandler on_built;
    void *owner;

    LIST_OF(Entry) waiting;
    Lane *lanes;
    int lane_count;
    bool is_closing;
    int holds; /* the owner's, and one for each callback that is due or running */
};

static void clear_lane(Lane *lane)
{
    build_free(&lane->build);
    entry_free(&lane->entry);
    lane->build = (Build){0};
    lane->is_busy = false;
}

static void release(BuildQueue *queue)
{
    if (--queue->holds > 0)
        return;
    for (int i = 0; i < queue->lane_count; i++)
        clear_lane(&queue->lanes[i]);
    for (size_t i = 0; i < queue->waiting.count; i++)
        entry_free(&queue->waiting.items[i]);
    free(queue->waiting.items);
    free(queue->lanes);
    strings_free(&queue->class_paths);
    toolchain_close(queue->context.toolchain);
    free(queue->context.store);
    free(queue->context.course_files);
    strings_free(&queue->context.readable);
    free(queue);
}

static void advance_on_thread(uv_work_t *work)
{
    Lane *lane = work->data;
    Build *build = &lane->build;
    if (lane->entry.kind != ENTRY_BUILTIN)
        build_advance(build);
    else if (builtin_program(&lane->queue->settings, lane->entry.source, &build->program,
                             &build->error))
        build->state = BUILD_DONE;
    else
        build->state = BUILD_HOST_FAILED;
}

static void on_advanced(uv_work_t *work, int status);

static void advance(void *owner)
{
    Lane *lane = owner;
    lane->is_on_thread = true;
    lane->queue->holds++;
    uv_queue_work(lane->queue->loop, &lane->work, advance_on_thread, on_advanced);
}

static bool is_being_built(const BuildQueue *queue, const Entry *entry)
{
    for (int i = 0; i < queue->lane_count; i++)
        if (queue->lanes[i].is_busy &&
            string_equal(queue->lanes[i].entry.fingerprint, entry->fingerprint))
            return true;
    return false;
}

/* An entry whose twin is being built waits, and then finds the build done. */
static void start_next(BuildQueue *queue, Lane *lane)
{
    Entry *waiting = queue->waiting.items;
    size_t next = 0;
    while (next < queue->waiting.count && is_being_built(queue, &waiting[next]))
        next++;
    if (next == queue->waiting.count)
        return;
    lane->entry = waiting[next];
    memmove(waiting + next, waiting + next + 1, (--queue->waiting.count - next) * sizeof(Entry));
    lane->build =
        (Build){.context = &queue->context, .entry = &lane->entry, .time_limit = queue->time_limit};
    lane->is_busy = true;
    advance(lane);
}

static void fill_lanes(BuildQueue *queue)
{
    for (int i = 0; i < queue->lane_count && !queue->is_closing; i++)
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

static bool start_command(BuildQueue *queue, Lane *lane)
{
    if (lane->build.state == BUILD_HAS_TRIAL) {
        if (!lane->trial)
            lane->trial = trial_open(queue->loop, &queue->settings, advance, lane);
        trial_start(lane->trial, &lane->build);
        return true;
    }
    if (!lane->runner)
        lane->runner = step_open(queue->loop, advance, lane);
    return step_start(lane->runner, &lane->build, &lane->build.error);
}

static void report(BuildQueue *queue, Lane *lane, bool succeeded)
{
    Build *build = &lane->build;
    if (succeeded) {
        queue->on_built(queue->owner, &lane->entry, &build->program, NULL);
        build->program = (Program){0};
    } else {
        error_prefix(&build->error, "entry %s", lane->entry.name);
        queue->on_built(queue->owner, &lane->entry, NULL, &build->error);
    }
    clear_lane(lane);
    fill_lanes(queue);
}

static void on_advanced(uv_work_t *work, int status)
{
    (void)status;
    Lane *lane = work->data;
    BuildQueue *queue = lane->queue;
    lane->is_on_thread = false;
    if (!queue->is_closing) {
        BuildState state = lane->build.state;
        bool is_well = state != BUILD_HOST_FAILED && check_private(queue, lane) &&
                       (state == BUILD_DONE || start_command(queue, lane));
        if (!is_well || state == BUILD_DONE)
            report(queue, lane, is_well);
    }
    release(queue);
}

static void *wait_at_gate(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

bool build_queue_check_threads(Error *error)
{
    enum { POOL_THREADS = 4, SPARE_THREADS = 2 };
    pthread_t threads[POOL_THREADS + SPARE_THREADS];
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    size_t started = 0;
    int failure = 0;
    pthread_mutex_lock(&gate);
    while (started < COUNT_OF(threads) && !failure) {
        failure = pthread_create(&threads[started], NULL, wait_at_gate, &gate);
        started += !failure;
    }
    pthread_mutex_unlock(&gate);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    return !failure ||
           fail_host(error, "cannot start a thread: %s. Close other programs, or raise `ulimit -u`",
                     strerror(failure));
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
        .lane_count = jobs > 1 ? jobs : 1,
        .holds = 1,
    };
    queue->lanes = allocate((size_t)queue->lane_count, sizeof(Lane));
    for (int i = 0; i < queue->lane_count; i++) {
        queue->lanes[i].queue = queue;
        queue->lanes[i].work.data = &queue->lanes[i];
    }
    return queue;
}

void build_queue_set_options(BuildQueue *queue, const BuildOptions *options)
{
    BuildContext *context = &queue->context;
    context->course_files = string_copy(options->course_files);
    context->starts_each = options->starts_each;
    for (size_t i = 0; i < options->readable.count; i++)
        strings_add(&context->readable, options->readable.items[i]);
    for (size_t i = 0; i < options->classes.count; i++)
        strings_add(&queue->class_paths, options->classes.items[i]);
}

void build_queue_set_time_limit(BuildQueue *queue, Nanos limit)
{
    queue->time_limit = limit;
}

void build_queue_add(BuildQueue *queue, const Entry *entry)
{
    LIST_ADD(&queue->waiting, entry_copy(entry));
    fill_lanes(queue);
}

void build_queue_close(BuildQueue *queue)
{
    queue->is_closing = true;
    for (int i = 0; i < queue->lane_count; i++) {
        Lane *lane = &queue->lanes[i];
        if (lane->runner)
            step_close(lane->runner);
        if (lane->trial)
            trial_close(lane->trial);
        if (lane->is_on_thread)
            uv_cancel((uv_req_t *)&lane->work);
    }
    release(queue);
}
