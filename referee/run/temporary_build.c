#include "run/temporary_build.h"

#include <signal.h>
#include <stdlib.h>

#include "builder/build_queue.h"
#include "intake/intake.h"
#include "os/files.h"

typedef struct {
    TemporaryBuild *build;
    Error *error;
    bool finished, succeeded;
    int open_handles;
} Waiting;

static void on_built(void *owner, const Entry *entry, Program *program, const Error *error)
{
    (void)entry;
    Waiting *waiting = owner;
    waiting->finished = true;
    waiting->succeeded = program != NULL;
    if (program)
        waiting->build->program = *program;
    else
        *waiting->error = *error;
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    Waiting *waiting = handle->data;
    waiting->finished = true;
    waiting->succeeded = false;
    error_set(waiting->error, STATUS_INTERRUPTED, "interrupted");
}

static void on_signal_closed(uv_handle_t *handle)
{
    ((Waiting *)handle->data)->open_handles--;
}

static bool wait_for_build(TemporaryBuild *build, uv_loop_t *loop, const Settings *settings,
                           Error *error)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    uv_signal_t signals[COUNT_OF(numbers)];
    Waiting waiting = {.build = build, .error = error};
    for (size_t i = 0; i < COUNT_OF(numbers) && uv_signal_init(loop, &signals[i]) == 0; i++) {
        signals[i].data = &waiting;
        uv_signal_start(&signals[i], on_signal, numbers[i]);
        waiting.open_handles++;
    }
    unsigned requests_before = loop->active_reqs.count;
    BuildQueue *queue = build_queue_open(loop, build->store, settings, 1, on_built, &waiting);
    build_queue_add(queue, &build->entry);
    while (!waiting.finished)
        uv_run(loop, UV_RUN_ONCE);
    build_queue_close(queue);
    for (int i = waiting.open_handles; i-- > 0;)
        uv_close((uv_handle_t *)&signals[i], on_signal_closed);
    /* A worker thread may still be writing in the folder that is about to be removed. */
    while (waiting.open_handles > 0 || loop->active_reqs.count > requests_before)
        uv_run(loop, UV_RUN_ONCE);
    return waiting.succeeded;
}

bool temporary_build_open(TemporaryBuild *build, uv_loop_t *loop, const Settings *settings,
                          const char *argument, Error *error)
{
    *build = (TemporaryBuild){.store = directory_make_temporary(error)};
    return build->store && intake_argument(build->store, argument, &build->entry, error) &&
           build_queue_check_threads(error) && wait_for_build(build, loop, settings, error);
}

void temporary_build_close(TemporaryBuild *build)
{
    if (build->store)
        tree_remove(build->store);
    free(build->store);
    entry_free(&build->entry);
    program_free(&build->program);
    *build = (TemporaryBuild){0};
}
