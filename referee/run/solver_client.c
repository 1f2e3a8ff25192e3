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

struct SolverClient {
    SolverJob job;
    SolveOrder order;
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
    SolverClient *client = handle->data;
    if (--client->open_handles > 0)
        return;
    client->job.done(client->job.context, client->has_failed ? &client->failure : NULL);
    solve_order_free(&client->order);
    text_free(&client->unread);
    free(client);
}

void solver_client_stop(SolverClient *client)
{
    if (client->is_finished)
        return;
    client->is_finished = true;
    if (client->is_running)
        uv_process_kill(&client->engine, SIGKILL);
    uv_close((uv_handle_t *)&client->questions, on_closed);
    uv_close((uv_handle_t *)&client->answers, on_closed);
    uv_close((uv_handle_t *)&client->deadline, on_closed);
}

static void give_up(SolverClient *client, const char *what, const char *cause)
{
    error_set(&client->failure, STATUS_HOST, "cannot analyze: the engine program %s%.600s", what,
              cause);
    client->has_failed = true;
    solver_client_stop(client);
}

static void on_deadline(uv_timer_t *timer)
{
    solver_client_stop(timer->data);
}

static void on_engine_exit(uv_process_t *engine, int64_t status, int signal)
{
    (void)status, (void)signal; /* the answers tell how it went */
    SolverClient *client = engine->data;
    client->is_running = false;
    uv_close((uv_handle_t *)engine, on_closed);
}

/* One short line at a time cannot block, and libuv's pipes are sockets, which can be written
 * without a SIGPIPE. If the engine is gone, the end of its answers tells. */
static void ask_next(SolverClient *client)
{
    Text question = {0};
    uv_os_fd_t socket = -1;
    if (solve_order_ask(&client->order, &question)) {
        text_add_char(&question, '\n');
        uv_fileno((uv_handle_t *)&client->questions, &socket);
        send(socket, question.data, question.length, MSG_NOSIGNAL);
    } else {
        solver_client_stop(client);
    }
    text_free(&question);
}

static void take_answer(SolverClient *client)
{
    Text *unread = &client->unread;
    bool is_whole = unread->data[unread->length - 1] == '\n';
    if (!is_whole && unread->length <= LONGEST_ANSWER)
        return;
    text_truncate(unread, unread->length - 1);
    Value value;
    if (!value_parse(unread->data, &value)) {
        give_up(client, "answered: ", unread->data);
        return;
    }
    text_truncate(unread, 0);
    solve_order_answer(&client->order, value);
    ask_next(client);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    SolverClient *client = handle->data;
    *buffer = uv_buf_init(client->chunk, sizeof client->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
    SolverClient *client = stream->data;
    if (count < 0) {
        give_up(client, "ended before it had answered. Check that there is free memory", "");
    } else if (count > 0) {
        text_add_bytes(&client->unread, buffer->base, (size_t)count);
        take_answer(client);
    }
}

static Strings engine_command(const SolverJob *job)
{
    const Game *game = job->histories[0].game;
    Strings command = {0};
    strings_add_owned(&command, game_engine_path(game->name));
    strings_add(&command, "solve");
    strings_add(&command, "--time=" TIME_FOR_A_QUESTION);
    for (int i = 0; i < game->option_count; i++)
        strings_add_owned(&command, string_format("--set=%s=%d", game->options[i].name,
                                                  job->histories[0].options.values[i]));
    return command;
}

static int spawn_engine(SolverClient *client, uv_loop_t *loop, const Strings *command)
{
    uv_stdio_container_t streams[] = {
        {UV_CREATE_PIPE | UV_READABLE_PIPE, {.stream = (uv_stream_t *)&client->questions}},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&client->answers}},
        {UV_IGNORE, {0}},
    };
    uv_process_options_t options = {.file = command->items[0],
                                    .args = command->items,
                                    .exit_cb = on_engine_exit,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams)};
    int status = uv_spawn(loop, &client->engine, &options);
    client->engine.data = client;
    client->open_handles++;
    if (status < 0) {
        uv_close((uv_handle_t *)&client->engine, on_closed);
        return status;
    }
    client->is_running = true;
    if (client->job.in_background)
        setpriority(PRIO_PROCESS, (id_t)client->engine.pid, LOWEST_PRIORITY);
    return uv_read_start((uv_stream_t *)&client->answers, on_allocate, on_read);
}

static void begin(SolverClient *client, uv_loop_t *loop)
{
    Strings command = engine_command(&client->job);
    int status = spawn_engine(client, loop, &command);
    if (status < 0) {
        char *cause = string_format("%s: %s", command.items[0], uv_strerror(status));
        give_up(client, "did not start: ", cause);
        free(cause);
    } else {
        uv_update_time(loop);
        uv_timer_start(&client->deadline, on_deadline, (uint64_t)(client->job.budget / MILLISECOND),
                       0);
        ask_next(client);
    }
    strings_free(&command);
}

SolverClient *solver_client_start(uv_loop_t *loop, const SolverJob *job)
{
    SolverClient *client = allocate(1, sizeof *client);
    client->job = *job;
    client->order = solve_order_make(job->histories, job->analyses, job->count);
    uv_pipe_init(loop, &client->questions, 0);
    uv_pipe_init(loop, &client->answers, 0);
    uv_timer_init(loop, &client->deadline);
    client->questions.data = client->answers.data = client->deadline.data = client;
    client->open_handles = 3;
    if (client->order.subjects.count > 0 && job->budget > 0)
        begin(client, loop);
    else
        solver_client_stop(client);
    return client;
}

static void keep_failure(void *context, const Error *failure)
{
    if (failure)
        *(Error *)context = *failure;
}

bool solver_client_run(const SolverJob *job, Error *error)
{
    uv_loop_t loop;
    int status = uv_loop_init(&loop);
    if (status < 0) {
        for (size_t i = 0; i < job->count; i++)
            job->analyses[i] = analysis_make(&job->histories[i]);
        return fail_host(error, "cannot analyze: %s", uv_strerror(status));
    }
    SolverJob own = *job;
    own.done = keep_failure;
    own.context = error;
    error->status = STATUS_DONE;
    solver_client_start(&loop, &own);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return error->status == STATUS_DONE;
}
