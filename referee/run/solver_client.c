#include "run/solver_client.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "analysis/solve_order.h"
#include "base/memory.h"
#include "os/files.h"

enum { LOWEST_PRIORITY = 19, LONGEST_ANSWER = 256 };

#define TIME_FOR_A_QUESTION "100ms"

struct Analyst {
    AnalystJob job;
    Inquiry inquiry;
    Text unread;
    char chunk[4096];

    uv_process_t engine;
    uv_pipe_t questions, answers;
    uv_timer_t deadline;
    int open_handles;
    bool is_running, is_finished, has_failed;
    Error failure;
};

static void on_closed(uv_handle_t *handle)
{
    Analyst *analyst = handle->data;
    if (--analyst->open_handles > 0)
        return;
    analyst->job.done(analyst->job.context, analyst->has_failed ? &analyst->failure : NULL);
    inquiry_free(&analyst->inquiry);
    text_free(&analyst->unread);
    free(analyst);
}

void analyst_stop(Analyst *analyst)
{
    if (analyst->is_finished)
        return;
    analyst->is_finished = true;
    if (analyst->is_running)
        uv_process_kill(&analyst->engine, SIGKILL);
    uv_close((uv_handle_t *)&analyst->questions, on_closed);
    uv_close((uv_handle_t *)&analyst->answers, on_closed);
    uv_close((uv_handle_t *)&analyst->deadline, on_closed);
}

static void give_up(Analyst *analyst, const char *what, const char *cause)
{
    error_set(&analyst->failure, STATUS_HOST, "cannot analyze: the engine program %s%.600s", what,
              cause);
    analyst->has_failed = true;
    analyst_stop(analyst);
}

static void on_deadline(uv_timer_t *timer)
{
    analyst_stop(timer->data);
}

static void on_engine_exit(uv_process_t *engine, int64_t status, int signal)
{
    (void)status, (void)signal; /* the answers tell how it went */
    Analyst *analyst = engine->data;
    analyst->is_running = false;
    uv_close((uv_handle_t *)engine, on_closed);
}

/* One short line at a time cannot block, and libuv's pipes are sockets, which can be written
 * without a SIGPIPE. If the engine is gone, the end of its answers tells. */
static void ask_next(Analyst *analyst)
{
    Text question = {0};
    uv_os_fd_t socket = -1;
    if (inquiry_ask(&analyst->inquiry, &question)) {
        text_add_char(&question, '\n');
        uv_fileno((uv_handle_t *)&analyst->questions, &socket);
        send(socket, question.data, question.length, MSG_NOSIGNAL);
    } else {
        analyst_stop(analyst);
    }
    text_free(&question);
}

static void take_answer(Analyst *analyst)
{
    Text *unread = &analyst->unread;
    bool is_whole = unread->data[unread->length - 1] == '\n';
    if (!is_whole && unread->length <= LONGEST_ANSWER)
        return;
    text_truncate(unread, unread->length - 1);
    Value value;
    if (!value_parse(unread->data, &value)) {
        give_up(analyst, "answered: ", unread->data);
        return;
    }
    text_truncate(unread, 0);
    inquiry_answer(&analyst->inquiry, value);
    ask_next(analyst);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    Analyst *analyst = handle->data;
    *buffer = uv_buf_init(analyst->chunk, sizeof analyst->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
    Analyst *analyst = stream->data;
    if (count < 0) {
        give_up(analyst, "ended before it had answered. Check that there is free memory", "");
    } else if (count > 0) {
        text_add_bytes(&analyst->unread, buffer->base, (size_t)count);
        take_answer(analyst);
    }
}

static Strings engine_command(const AnalystJob *job)
{
    const Game *game = job->lines[0].game;
    Strings command = {0};
    strings_add_owned(&command, string_format("%s/%s-engine", programs_directory(), game->name));
    strings_add(&command, "solve");
    strings_add(&command, "--time=" TIME_FOR_A_QUESTION);
    for (int i = 0; i < game->option_count; i++)
        strings_add_owned(&command, string_format("--set=%s=%d", game->options[i].name,
                                                  job->lines[0].options.values[i]));
    return command;
}

static int spawn_engine(Analyst *analyst, uv_loop_t *loop, const Strings *command)
{
    uv_stdio_container_t streams[] = {
        {UV_CREATE_PIPE | UV_READABLE_PIPE, {.stream = (uv_stream_t *)&analyst->questions}},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&analyst->answers}},
        {UV_IGNORE, {0}},
    };
    uv_process_options_t options = {.file = command->items[0],
                                    .args = command->items,
                                    .exit_cb = on_engine_exit,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams)};
    int status = uv_spawn(loop, &analyst->engine, &options);
    analyst->engine.data = analyst;
    analyst->open_handles++;
    if (status < 0) {
        uv_close((uv_handle_t *)&analyst->engine, on_closed);
        return status;
    }
    analyst->is_running = true;
    if (analyst->job.in_background)
        setpriority(PRIO_PROCESS, (id_t)analyst->engine.pid, LOWEST_PRIORITY);
    return uv_read_start((uv_stream_t *)&analyst->answers, on_allocate, on_read);
}

static void begin(Analyst *analyst, uv_loop_t *loop)
{
    Strings command = engine_command(&analyst->job);
    int status = spawn_engine(analyst, loop, &command);
    if (status < 0) {
        char *cause = string_format("%s: %s", command.items[0], uv_strerror(status));
        give_up(analyst, "did not start: ", cause);
        free(cause);
    } else {
        uv_update_time(loop);
        uv_timer_start(&analyst->deadline, on_deadline,
                       (uint64_t)(analyst->job.budget / MILLISECOND), 0);
        ask_next(analyst);
    }
    strings_free(&command);
}

Analyst *analyst_start(uv_loop_t *loop, const AnalystJob *job)
{
    Analyst *analyst = allocate(1, sizeof *analyst);
    analyst->job = *job;
    analyst->inquiry = inquiry_make(job->lines, job->analyses, job->count);
    uv_pipe_init(loop, &analyst->questions, 0);
    uv_pipe_init(loop, &analyst->answers, 0);
    uv_timer_init(loop, &analyst->deadline);
    analyst->questions.data = analyst->answers.data = analyst->deadline.data = analyst;
    analyst->open_handles = 3;
    if (analyst->inquiry.topics.count > 0 && job->budget > 0)
        begin(analyst, loop);
    else
        analyst_stop(analyst);
    return analyst;
}

static void keep_failure(void *context, const Error *failure)
{
    if (failure)
        *(Error *)context = *failure;
}

bool analyst_run(const AnalystJob *job, Error *error)
{
    uv_loop_t loop;
    int status = uv_loop_init(&loop);
    if (status < 0) {
        for (size_t i = 0; i < job->count; i++)
            job->analyses[i] = analysis_make(&job->lines[i]);
        return fail_host(error, "cannot analyze: %s", uv_strerror(status));
    }
    AnalystJob own = *job;
    own.done = keep_failure;
    own.context = error;
    error->status = STATUS_DONE;
    analyst_start(&loop, &own);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return error->status == STATUS_DONE;
}
