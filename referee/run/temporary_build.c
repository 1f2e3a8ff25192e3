#include "run/temporary_build.h"

#include <signal.h>
#include <stdlib.h>

#include "builder/build_queue.h"
#include "intake/course_files.h"
#include "intake/intake.h"
#include "os/files.h"
#include "run/course.h"
#include "tournament/builtin.h"

typedef struct {
    TemporaryBuild *build;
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
        waiting->build->program = *program;
    else
        *waiting->error = *error;
}

static bool wait_for_build(TemporaryBuild *build, EventLoop *loop, const Settings *settings,
                           const BuildOptions *options, Error *error)
{
    Waiting waiting = {.build = build, .error = error};
    unsigned requests_before = loop->uv.active_reqs.count;
    BuildQueue *queue = build_queue_open(&loop->uv, build->store, settings, 1, on_built, &waiting);
    build_queue_set_options(queue, options);
    build_queue_add(queue, &build->entry);
    bool is_built = event_loop_wait(loop, &waiting.finished, error) && waiting.succeeded;
    build_queue_close(queue);

    /* A worker thread may still be writing in the folder that is about to be removed. */
    while (loop->uv.active_reqs.count > requests_before)
        uv_run(&loop->uv, UV_RUN_ONCE);
    return is_built;
}

bool temporary_build_open(TemporaryBuild *build, EventLoop *loop, const Settings *settings,
                          const CourseOptions *course, const char *argument, Error *error)
{
    *build = (TemporaryBuild){.store = directory_make_temporary(error)};
    char *course_files = NULL;
    BuildOptions options = {0};
    bool is_built =
        build->store &&
        intake_argument(build->store, argument, &build->entry, &build->notes, error) &&
        (build->entry.kind != ENTRY_BUILTIN ||
         builtin_check_depth(settings, build->entry.source, error)) &&
        course_add_readable(course, &options.readable, error) &&
        (!course->with || (course_files = course_files_take(build->store, course->with, error)));
    if (is_built) {
        options.course_files = course_files;
        course_files_lay_over(course_files, &build->entry);
        is_built = build_queue_check_threads(error) &&
                   wait_for_build(build, loop, settings, &options, error);
    }
    strings_free(&options.readable);
    free(course_files);
    return is_built;
}

void temporary_build_close(TemporaryBuild *build)
{
    if (build->store)
        tree_remove(build->store);
    free(build->store);
    entry_free(&build->entry);
    strings_free(&build->notes);
    program_free(&build->program);
    *build = (TemporaryBuild){0};
}
