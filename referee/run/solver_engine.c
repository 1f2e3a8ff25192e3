#include "run/solver_engine.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "builder/game_programs.h"
#include "protocol/shared_table.h"
#include "rules_process/confinement.h"

enum { LONGEST_ANSWER = 2048, TABLE_BYTES = 32 * MIB };

struct SolverEngine {
    const Game *game;
    const SolverEvents *events;
    void *owner;
    Warden *warden;
    uv_pipe_t socket; /* all of the engine's streams */
    Text unread;
    char chunk[4096];
    SolverQuestion question;
};

static void on_closed(uv_handle_t *handle)
{
    SolverEngine *engine = handle->data;
    text_free(&engine->unread);
    free(engine);
}

void solver_engine_close(SolverEngine *engine)
{
    if (engine->warden)
        warden_close(engine->warden);
    uv_close((uv_handle_t *)&engine->socket, on_closed);
}

/* One short line at a time cannot block. If the engine is gone, the end of its answers tells. */
void solver_engine_ask(SolverEngine *engine, const SolverQuestion *question)
{
    engine->question = *question;
    History line = *question->history;
    history_rewind(&line, question->plies);
    Text text = {0};
    text_format(&text, "?%dms ", question->time_ms);
    history_write(&line, &text);
    text_add_char(&text, '\n');
    uv_os_fd_t socket = -1;
    uv_fileno((uv_handle_t *)&engine->socket, &socket);
    send(socket, text.data, text.length, MSG_NOSIGNAL);
    text_free(&text);
}

static void take_answer(SolverEngine *engine)
{
    Text *unread = &engine->unread;
    bool is_whole = unread->data[unread->length - 1] == '\n';
    if (!is_whole && unread->length <= LONGEST_ANSWER)
        return;
    text_truncate(unread, unread->length - 1);
    Solution solution;
    if (!solution_parse(unread->data, &solution)) {
        Error failure;
        if (!engine_read_failure(engine->game, unread->data, &failure))
            error_set(&failure, STATUS_HOST, "the engine program answered: %.600s", unread->data);
        engine->events->failed(engine->owner, &failure);
        return;
    }
    text_truncate(unread, 0);
    if (solution.value.kind == VALUE_UNKNOWN)
        solution.tried_ms = engine->question.time_ms;
    engine->events->answered(engine->owner, engine->question.key, &solution);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    SolverEngine *engine = handle->data;
    *buffer = uv_buf_init(engine->chunk, sizeof engine->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
    SolverEngine *engine = stream->data;
    if (count < 0) {
        Error failure;
        error_set(
            &failure, STATUS_HOST,
            "the engine program ended before it had answered. Check that there is free memory");
        engine->events->failed(engine->owner, &failure);
    } else if (count > 0) {
        text_add_bytes(&engine->unread, buffer->base, (size_t)count);
        take_answer(engine);
    }
}

int solver_table_open(void)
{
    int table = memfd_create("solver-table", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (table >= 0 &&
        (ftruncate(table, TABLE_BYTES) != 0 || fcntl(table, F_ADD_SEALS, F_SEAL_SHRINK) != 0)) {
        close(table);
        return -1;
    }
    return table;
}

static bool make_program(const History *history, int table, Program *program, Error *error)
{
    const Game *game = history->game;
    if (!engine_program(game, true, program, error))
        return false;
    strings_add(&program->argv, "solve");
    /* An engine that cannot open it works alone. A rules file gets no way into this process. */
    if (table >= 0 && !game->source)
        strings_add_owned(&program->environment,
                          string_format(SHARED_TABLE_VARIABLE "=/proc/%d/fd/%d", getpid(), table));
    for (int i = 0; i < game->option_count; i++)
        strings_add_owned(&program->argv, string_format("--set=%s=%d", game->options[i].name,
                                                        history->options.values[i]));
    return true;
}

static void on_ended(void *owner, const ProcessExit *process_exit)
{
    (void)owner, (void)process_exit; /* the answers tell how it went */
}

static bool launch(SolverEngine *engine, const Program *program, Error *error)
{
    static const WardenEvents events = {.on_ended = on_ended};
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return fail_host(error, "cannot make a socket for the engine program: %m");
    uv_pipe_open(&engine->socket, sockets[0]);
    uv_read_start((uv_stream_t *)&engine->socket, on_allocate, on_read);
    engine->warden = warden_open(engine->socket.loop, &events, engine);
    Launch order = rules_launch(engine->game, program, sockets[1], ANY_CORE);
    bool is_launched = warden_launch(engine->warden, &order, error);
    close(sockets[1]);
    return is_launched;
}

SolverEngine *solver_engine_start(uv_loop_t *loop, const History *history, int table,
                                  const SolverEvents *events, void *owner, Error *error)
{
    SolverEngine *engine = allocate(1, sizeof *engine);
    engine->game = history->game;
    engine->events = events;
    engine->owner = owner;
    uv_pipe_init(loop, &engine->socket, 0);
    engine->socket.data = engine;
    Program program;
    bool is_started =
        make_program(history, table, &program, error) && launch(engine, &program, error);
    program_free(&program);
    if (!is_started)
        solver_engine_close(engine);
    return is_started ? engine : NULL;
}
