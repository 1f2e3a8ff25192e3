#include "rules_process/worker.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "builder/game_programs.h"
#include "os/event_loop.h"
#include "rules_file/wire.h"
#include "rules_process/confinement.h"

struct RulesWorker {
    uv_loop_t *loop;
    int core;
    ReplyHandler on_reply;
    void *owner;
    const Game *game;

    Warden *warden; /* NULL when nothing is running */
    uv_poll_t *poll;
    int socket;
    WireReader reader;

    bool is_waiting;
    Text question;
    uv_timer_t tick;
    int silent_seconds; /* counted in ticks, so that a pause of ours is no silence of its */
    Error failure;
};

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void stop(RulesWorker *worker)
{
    if (!worker->warden)
        return;
    warden_close(worker->warden);
    worker->warden = NULL;
    uv_close((uv_handle_t *)worker->poll, free_handle);
    close(worker->socket);
}

/* With no reply, `failure` is set. */
static void finish(RulesWorker *worker, char *reply)
{
    worker->is_waiting = false;
    uv_timer_stop(&worker->tick);
    if (!reply || wire_is_last(reply))
        stop(worker);
    worker->on_reply(worker->owner, reply, reply ? NULL : &worker->failure);
}

typedef enum { READ_NOTHING, READ_PART, READ_REPLY, READ_END } ReadProgress;

static ReadProgress read_once(RulesWorker *worker)
{
    char bytes[64 * 1024];
    ssize_t count = recv(worker->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count <= 0)
        return count < 0 && (errno == EAGAIN || errno == EINTR) ? READ_NOTHING : READ_END;
    worker->silent_seconds = 0;
    return wire_take(&worker->reader, bytes, (size_t)count) ? READ_REPLY : READ_PART;
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    RulesWorker *worker = poll->data;
    ReadProgress progress = read_once(worker);
    if (!worker->is_waiting && progress != READ_NOTHING)
        stop(worker);
    else if (progress == READ_REPLY)
        finish(worker, worker->reader.unread.data);
    else if (progress == READ_END)
        uv_poll_stop(poll); /* the warden will say how it ended */
}

static void fail_ended(RulesWorker *worker, const char *ending)
{
    wire_fail_ended(worker->game, &worker->reader, worker->question.data, ending, &worker->failure);
}

static void explain_exit(RulesWorker *worker, const ProcessExit *process_exit)
{
    const char *ending = rules_ending(worker->game, process_exit, &worker->failure);
    if (ending)
        fail_ended(worker, ending);
}

static void on_ended(void *owner, const ProcessExit *process_exit)
{
    RulesWorker *worker = owner;
    if (!worker->is_waiting) {
        stop(worker);
        return;
    }
    /* The exit can reach us before the last of the output does. */
    ReadProgress progress = READ_PART;
    while (progress == READ_PART)
        progress = read_once(worker);
    if (progress != READ_REPLY)
        explain_exit(worker, process_exit);
    stop(worker);
    finish(worker, progress == READ_REPLY ? worker->reader.unread.data : NULL);
}

static void on_tick(uv_timer_t *timer)
{
    RulesWorker *worker = timer->data;
    if (event_loop_signal())
        error_set(&worker->failure, STATUS_INTERRUPTED, "interrupted");
    else if (worker->warden && ++worker->silent_seconds < SILENT_SECONDS_ALLOWED)
        return;
    else if (worker->warden)
        fail_ended(worker, WAS_SILENT);
    finish(worker, NULL);
}

static bool launch(RulesWorker *worker, const Program *program, Error *error)
{
    static const WardenEvents events = {.on_ended = on_ended};
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return fail_host(error, "cannot make a socket for the rules: %m");
    worker->socket = sockets[0];
    worker->poll = allocate(1, sizeof *worker->poll);
    uv_poll_init(worker->loop, worker->poll, worker->socket);
    worker->poll->data = worker;
    uv_poll_start(worker->poll, UV_READABLE, on_readable);
    wire_reader_free(&worker->reader);
    worker->warden = warden_open(worker->loop, &events, worker);
    Launch order = rules_launch(worker->game, program, sockets[1], worker->core);
    bool is_launched = warden_launch(worker->warden, &order, error);
    close(sockets[1]);
    return is_launched;
}

static void start(RulesWorker *worker)
{
    Program program;
    if (!rules_server_program(worker->game, &program, &worker->failure) ||
        !launch(worker, &program, &worker->failure))
        stop(worker);
    program_free(&program);
}

void worker_ask(RulesWorker *worker, const Game *game, const Text *question)
{
    worker->game = game;
    worker->is_waiting = true;
    worker->silent_seconds = 0;
    text_truncate(&worker->question, 0);
    text_add(&worker->question, question->data);
    if (!worker->warden)
        start(worker);
    /* A question fits in the socket. If it is not taken, the exit or the silence says why. */
    if (worker->warden)
        send(worker->socket, question->data, question->length, MSG_NOSIGNAL | MSG_DONTWAIT);
    uv_timer_start(&worker->tick, on_tick, worker->warden ? 1000 : 0, 1000);
}

RulesWorker *worker_open(uv_loop_t *loop, int core, ReplyHandler on_reply, void *owner)
{
    RulesWorker *worker = allocate(1, sizeof *worker);
    *worker = (RulesWorker){.loop = loop, .core = core, .on_reply = on_reply, .owner = owner};
    uv_timer_init(loop, &worker->tick);
    worker->tick.data = worker;
    return worker;
}

void worker_close(RulesWorker *worker)
{
    stop(worker);
    wire_reader_free(&worker->reader);
    text_free(&worker->question);
    close_and_free(&worker->tick);
}
