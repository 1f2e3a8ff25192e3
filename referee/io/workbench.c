#include "io/workbench.h"

#include <stdlib.h>

#include "io/builder.h"
#include "io/files.h"
#include "io/intake.h"

typedef struct {
    Workbench *bench;
    Error *error;
    bool finished, succeeded;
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

bool workbench_open(Workbench *bench, uv_loop_t *loop, const Settings *settings,
                    const char *argument, Error *error)
{
    *bench = (Workbench){.store = directory_make_temporary(error)};
    if (!bench->store || !intake_argument(bench->store, argument, &bench->entry, error))
        return false;
    Waiting waiting = {.bench = bench, .error = error};
    Builder *builder = builder_open(loop, bench->store, settings, 1, on_built, &waiting);
    builder_add(builder, &bench->entry);
    while (!waiting.finished)
        uv_run(loop, UV_RUN_ONCE);
    builder_close(builder);
    uv_run(loop, UV_RUN_NOWAIT);
    return waiting.succeeded;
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
