#include "builder/build_queue.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "builder/step.h"
#include "os/files.h"
#include "player/guards.h"

#define BUILD_TIME_LIMIT (30 * SECOND)

/* Builds one entry at a time. It is on a worker thread, or running a command, or idle. */
typedef struct {
    Builder *builder;
    uv_work_t work;
    StepRunner *runner;
    bool is_busy, is_on_thread;
    Entry entry;
    Build build;
} Lane;

struct Builder {
    uv_loop_t *loop;
    Settings settings;
    Workshop workshop;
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

static void release(Builder *builder)
{
    if (--builder->holds > 0)
        return;
    for (int i = 0; i < builder->lane_count; i++)
        clear_lane(&builder->lanes[i]);
    for (size_t i = 0; i < builder->waiting.count; i++)
        entry_free(&builder->waiting.items[i]);
    free(builder->waiting.items);
    free(builder->lanes);
    strings_free(&builder->class_paths);
    toolchain_close(builder->workshop.toolchain);
    free(builder->workshop.store);
    free(builder);
}

static void advance_on_thread(uv_work_t *work)
{
    Lane *lane = work->data;
    Build *build = &lane->build;
    if (lane->entry.kind != ENTRY_BUILTIN)
        build_advance(build);
    else if (program_of_builtin(&lane->builder->settings, lane->entry.source, &build->program,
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
    lane->builder->holds++;
    uv_queue_work(lane->builder->loop, &lane->work, advance_on_thread, on_advanced);
}

static bool is_being_built(const Builder *builder, const Entry *entry)
{
    for (int i = 0; i < builder->lane_count; i++)
        if (builder->lanes[i].is_busy &&
            string_equal(builder->lanes[i].entry.fingerprint, entry->fingerprint))
            return true;
    return false;
}

/* An entry whose twin is being built waits, and then finds the build done. */
static void start_next(Builder *builder, Lane *lane)
{
    Entry *waiting = builder->waiting.items;
    size_t next = 0;
    while (next < builder->waiting.count && is_being_built(builder, &waiting[next]))
        next++;
    if (next == builder->waiting.count)
        return;
    lane->entry = waiting[next];
    memmove(waiting + next, waiting + next + 1, (--builder->waiting.count - next) * sizeof(Entry));
    lane->build = (Build){
        .workshop = &builder->workshop, .entry = &lane->entry, .time_limit = builder->time_limit};
    lane->is_busy = true;
    advance(lane);
}

static void fill_lanes(Builder *builder)
{
    for (int i = 0; i < builder->lane_count && !builder->is_closing; i++)
        if (!builder->lanes[i].is_busy)
            start_next(builder, &builder->lanes[i]);
}

/* A command is trusted, and may read the folder that it was given in. */
static bool check_private(const Builder *builder, Lane *lane)
{
    const Strings *readable = &lane->build.program.readable;
    Error *error = &lane->build.error;
    if (!builder->settings.sandbox || lane->entry.kind != ENTRY_FILES || readable->count == 0)
        return true;
    for (size_t i = 0; i < builder->class_paths.count; i++)
        if (!guards_check_private(builder->class_paths.items[i], "class", readable, error))
            return false;
    return guards_check_private(builder->workshop.store, "results", readable, error);
}

static bool start_command(Builder *builder, Lane *lane)
{
    if (!lane->runner)
        lane->runner = step_open(builder->loop, advance, lane);
    return step_start(lane->runner, &lane->build, &lane->build.error);
}

static void report(Builder *builder, Lane *lane, bool succeeded)
{
    Build *build = &lane->build;
    if (succeeded) {
        builder->on_built(builder->owner, &lane->entry, &build->program, NULL);
        build->program = (Program){0};
    } else {
        error_prefix(&build->error, "entry %s", lane->entry.name);
        builder->on_built(builder->owner, &lane->entry, NULL, &build->error);
    }
    clear_lane(lane);
    fill_lanes(builder);
}

static void on_advanced(uv_work_t *work, int status)
{
    (void)status;
    Lane *lane = work->data;
    Builder *builder = lane->builder;
    lane->is_on_thread = false;
    if (!builder->is_closing) {
        BuildState state = lane->build.state;
        bool is_well = state != BUILD_HOST_FAILED && check_private(builder, lane) &&
                       (state == BUILD_DONE || start_command(builder, lane));
        if (!is_well || state == BUILD_DONE)
            report(builder, lane, is_well);
    }
    release(builder);
}

static void *wait_at_gate(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

bool builder_check_threads(Error *error)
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

Builder *builder_open(uv_loop_t *loop, const char *store, const Settings *settings, int jobs,
                      BuildHandler on_built, void *owner)
{
    Error ignored; /* the first build meets the same trouble, and reports it */
    directory_make(store, &ignored);
    char *real_store = realpath(store, NULL);
    Builder *builder = allocate(1, sizeof *builder);
    *builder = (Builder){
        .loop = loop,
        .settings = *settings,
        .workshop = {.store = real_store ? real_store : string_copy(store),
                     .toolchain = toolchain_open(),
                     .memory = settings->memory,
                     .confined = settings->sandbox},
        .time_limit = BUILD_TIME_LIMIT,
        .on_built = on_built,
        .owner = owner,
        .lane_count = jobs > 1 ? jobs : 1,
        .holds = 1,
    };
    builder->lanes = allocate((size_t)builder->lane_count, sizeof(Lane));
    for (int i = 0; i < builder->lane_count; i++) {
        builder->lanes[i].builder = builder;
        builder->lanes[i].work.data = &builder->lanes[i];
    }
    return builder;
}

void builder_keep_private(Builder *builder, const char *class_path)
{
    strings_add(&builder->class_paths, class_path);
}

void builder_set_time_limit(Builder *builder, Nanos limit)
{
    builder->time_limit = limit;
}

void builder_add(Builder *builder, const Entry *entry)
{
    LIST_ADD(&builder->waiting, entry_copy(entry));
    fill_lanes(builder);
}

void builder_close(Builder *builder)
{
    builder->is_closing = true;
    for (int i = 0; i < builder->lane_count; i++) {
        Lane *lane = &builder->lanes[i];
        if (lane->runner)
            step_close(lane->runner);
        if (lane->is_on_thread)
            uv_cancel((uv_req_t *)&lane->work);
    }
    release(builder);
}
