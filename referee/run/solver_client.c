#include "run/solver_client.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "analysis/solve_order.h"
#include "base/memory.h"
#include "builder/game_programs.h"
#include "rules_process/confinement.h"
#include "rules_process/learn.h"

enum { LOWEST_PRIORITY = 19, LONGEST_ANSWER = 2048 };

#define TIME_FOR_A_QUESTION "100ms"

struct SolverClient {
    SolverJob job;
    SolveOrder order;
    Text unread;
    char chunk[4096];

    const Game *game;
    Learner *learner; /* NULL for a game in C */
    Warden *warden;
    uv_pipe_t socket; /* all of the engine's streams */
    uv_timer_t deadline;
    int open_handles;
    bool is_finished, has_failed;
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
    if (client->learner)
        learner_close(client->learner);
    if (client->warden)
        warden_close(client->warden);
    uv_close((uv_handle_t *)&client->socket, on_closed);
    uv_close((uv_handle_t *)&client->deadline, on_closed);
}

/* Once `failure` is set. */
static void give_up(SolverClient *client)
{
    error_prefix(&client->failure, "cannot analyze");
    client->has_failed = true;
    solver_client_stop(client);
}

static void on_deadline(uv_timer_t *timer)
{
    solver_client_stop(timer->data);
}

static void on_started(void *owner, pid_t group)
{
    SolverClient *client = owner;
    if (client->job.in_background)
        setpriority(PRIO_PGRP, (id_t)group, LOWEST_PRIORITY);
}

static void on_ended(void *owner, const ProcessExit *process_exit)
{
    (void)owner, (void)process_exit; /* the answers tell how it went */
}

/* One short line at a time cannot block. If the engine is gone, the end of its answers tells. */
static void send_question(SolverClient *client, Text *question)
{
    uv_os_fd_t socket = -1;
    text_add_char(question, '\n');
    uv_fileno((uv_handle_t *)&client->socket, &socket);
    send(socket, question->data, question->length, MSG_NOSIGNAL);
}

/* False if it needed neither the engine nor the rules, and is answered. */
static bool put_question(SolverClient *client, Text *question)
{
    History line = solve_order_line(&client->order);
    if (client->learner && !learner_knows(client->learner, &line, WANT_LEGAL)) {
        learner_ask(client->learner, &(Query){.line = &line, .first = line.length});
    } else if (!history_is_over(&line)) {
        send_question(client, question);
    } else {
        solve_order_answer(&client->order,
                           value_of_outcome(history_outcome(&line), history_to_move(&line)));
        return false;
    }
    return true;
}

static void ask_next(SolverClient *client)
{
    Text question = {0};
    bool has_question = false;
    while ((has_question = solve_order_ask(&client->order, &question)) &&
           !put_question(client, &question))
        text_truncate(&question, 0);
    text_free(&question);
    if (!has_question)
        solver_client_stop(client);
}

static void on_learned(void *owner, const Error *failure)
{
    SolverClient *client = owner;
    if (failure) {
        client->failure = *failure;
        give_up(client);
    } else {
        ask_next(client);
    }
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
        if (!engine_read_failure(client->game, unread->data, &client->failure))
            error_set(&client->failure, STATUS_HOST, "the engine program answered: %.600s",
                      unread->data);
        give_up(client);
        return;
    }
    text_truncate(unread, 0);
    solve_order_answer(&client->order, value);
    if (client->learner)
        learner_release(client->learner);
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
        error_set(
            &client->failure, STATUS_HOST,
            "the engine program ended before it had answered. Check that there is free memory");
        give_up(client);
    } else if (count > 0) {
        text_add_bytes(&client->unread, buffer->base, (size_t)count);
        take_answer(client);
    }
}

static bool make_program(const History *history, Program *program, Error *error)
{
    const Game *game = history->game;
    if (!engine_program(game, true, program, error))
        return false;
    strings_add(&program->argv, "solve");
    strings_add(&program->argv, "--time=" TIME_FOR_A_QUESTION);
    for (int i = 0; i < game->option_count; i++)
        strings_add_owned(&program->argv, string_format("--set=%s=%d", game->options[i].name,
                                                        history->options.values[i]));
    return true;
}

static bool launch(SolverClient *client, uv_loop_t *loop, const Program *program, Error *error)
{
    static const WardenEvents events = {on_started, on_ended};
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return fail_host(error, "cannot make a socket for the engine program: %m");
    uv_pipe_open(&client->socket, sockets[0]);
    uv_read_start((uv_stream_t *)&client->socket, on_allocate, on_read);
    client->warden = warden_open(loop, &events, client);
    Launch order = rules_launch(client->game, program, sockets[1], ANY_CORE);
    bool is_launched = warden_launch(client->warden, &order, error);
    close(sockets[1]);
    return is_launched;
}

static void begin(SolverClient *client, uv_loop_t *loop)
{
    client->game = client->job.histories[0].game;
    Program program;
    if (make_program(&client->job.histories[0], &program, &client->failure) &&
        launch(client, loop, &program, &client->failure)) {
        uv_update_time(loop);
        uv_timer_start(&client->deadline, on_deadline, (uint64_t)(client->job.budget / MILLISECOND),
                       0);
        ask_next(client);
    } else {
        give_up(client);
    }
    program_free(&program);
}

SolverClient *solver_client_start(uv_loop_t *loop, const SolverJob *job)
{
    SolverClient *client = allocate(1, sizeof *client);
    client->job = *job;
    client->order = solve_order_make(job->histories, job->analyses, job->count);
    uv_pipe_init(loop, &client->socket, 0);
    uv_timer_init(loop, &client->deadline);
    client->socket.data = client->deadline.data = client;
    client->open_handles = 2;
    if (job->count > 0 && job->histories[0].game->source)
        client->learner = learner_open(loop, ANY_CORE, on_learned, client);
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
