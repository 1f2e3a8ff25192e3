#include "run/temporary_build.h"

#include <signal.h>
#include <stdlib.h>

#include "builder/build_queue.h"
#include "intake/intake.h"
#include "os/files.h"

typedef struct {
    Workbench *bench;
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
        waiting->bench->program = *program;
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

static bool build(Workbench *bench, uv_loop_t *loop, const Settings *settings, Error *error)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    uv_signal_t signals[COUNT_OF(numbers)];
    Waiting waiting = {.bench = bench, .error = error};
    for (size_t i = 0; i < COUNT_OF(numbers) && uv_signal_init(loop, &signals[i]) == 0; i++) {
        signals[i].data = &waiting;
        uv_signal_start(&signals[i], on_signal, numbers[i]);
        waiting.open_handles++;
    }
    unsigned requests_before = loop->active_reqs.count;
    Builder *builder = builder_open(loop, bench->store, settings, 1, on_built, &waiting);
    builder_add(builder, &bench->entry);
    while (!waiting.finished)
        uv_run(loop, UV_RUN_ONCE);
    builder_close(builder);
    for (int i = waiting.open_handles; i-- > 0;)
        uv_close((uv_handle_t *)&signals[i], on_signal_closed);
    /* A worker thread may still be writing in the folder that is about to be removed. */
    while (waiting.open_handles > 0 || loop->active_reqs.count > requests_before)
        uv_run(loop, UV_RUN_ONCE);
    return waiting.succeeded;
}

bool workbench_open(Workbench *bench, uv_loop_t *loop, const Settings *settings,
                    const char *argument, Error *error)
{
    *bench = (Workbench){.store = directory_make_temporary(error)};
    return bench->store && intake_argument(bench->store, argument, &bench->entry, error) &&
           builder_check_threads(error) && build(bench, loop, settings, error);
}

void workbench_close(Workbench *bench)
{
    if (bench->store)
        tree_remove(bench->store);
    free(bench->store);
    entry_free(&bench->entry);
    program_free(&bench->program);
    *bench = (Workbench){0};
}
