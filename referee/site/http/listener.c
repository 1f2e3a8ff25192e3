#include "site/http/listener.h"

#include <stdlib.h>
#include <sys/socket.h>

#include "base/memory.h"
#include "os/host.h"
#include "os/now.h"
#include "site/http/cpu_share.h"
#include "site/http/deadlines.h"
#include "site/http/interruption.h"
#include "site/http/lingering.h"

enum {
    MOST_CONNECTIONS = 2000,
    CONNECTION_MEMORY = 32 * 1024, /* which bounds a request's line and headers */
    CONNECTIONS_FOR_ONE_LINGERING = 8,
    /* Of one core, while games are being played. With WORKER_PERCENT, ENGINE_PERCENT and
     * RULES_PERCENT it must stay under half, as docs/reference/serve.md says. */
    LOOP_PERCENT = 8,
    LOOP_BURST_MS = 250,
};

typedef struct {
    Deadline deadline;
    bool is_refused_early; /* so its client may still be sending */
} Connection;

struct Listener {
    ListenerEvents events;
    struct MHD_Daemon *daemon;
    unsigned connection_limit;
    CpuShare cpu_share;
    Deadlines deadlines;
    Lingering lingering;
    bool is_resting, is_woken;
    bool has_taken_upload; /* some bytes of one, in this run */

    uv_poll_t poll, lingering_poll;
    uv_timer_t timer;
    uv_idle_t idle; /* a timer of 0 ms would run again before the loop looks at the engines */
    int open_handles;
};

static void wake(void *owner);

static Connection *state_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode what)
{
    Listener *listener = context;
    Connection *ours = *state;
    if (what == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = ours = allocate(1, sizeof *ours);
        ours->deadline.socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        deadline_start(&listener->deadlines, &ours->deadline, monotonic_now());
        return;
    }
    if (ours->is_refused_early)
        lingering_add(&listener->lingering, ours->deadline.socket);
    deadline_cancel(&listener->deadlines, &ours->deadline);
    free(ours);
    listener->is_woken = true; /* a full server takes the next visitor only in its next run */
}

static enum MHD_Result hand_over_reply(Exchange *exchange)
{
    struct MHD_Response *response = exchange->response;
    if (!response)
        return MHD_YES;
    exchange->response = NULL;
    enum MHD_Result result = MHD_queue_response(exchange->connection, exchange->status, response);
    MHD_destroy_response(response);
    return result;
}

/* libmicrohttpd misses a hang-up that came together with the last bytes, and the upload would count
 * against its student until the timeout. This wakes it again, and loses no unread byte. */
static void point_out_hang_up(const Exchange *exchange)
{
    if (exchange->upload && exchange_is_abandoned(exchange))
        shutdown(exchange_socket(exchange), SHUT_RD);
}

static enum MHD_Result take_headers(Listener *listener, Exchange *exchange, const char *method,
                                    const char *path)
{
    Connection *ours = state_of(exchange->connection);
    listener->events.screen(listener->events.owner, exchange, method, path);
    if (exchange->upload) /* a browser may have kept the connection idle for most of its time */
        deadline_start(&listener->deadlines, &ours->deadline, monotonic_now());
    point_out_hang_up(exchange);
    /* A reply at this point ends the connection, which only an unread body calls for. */
    if (!exchange->response || exchange_body_size(exchange) == 0)
        return MHD_YES;
    ours->is_refused_early = true;
    return hand_over_reply(exchange);
}

static enum MHD_Result take_body(Listener *listener, Exchange *exchange, const char *bytes,
                                 size_t *length)
{
    Connection *ours = state_of(exchange->connection);
    if (!exchange->response && !exchange->is_waiting)
        listener->events.take_body(listener->events.owner, exchange, bytes, *length);
    if (exchange->is_waiting)
        return MHD_YES; /* the bytes stay unread, so we are called again after the wait */
    if (exchange->response) {
        interruption_send(exchange);
        ours->is_refused_early = true;
        return MHD_NO;
    }
    if (exchange->upload) {
        deadline_count_bytes(&listener->deadlines, &ours->deadline, *length, monotonic_now());
        listener->has_taken_upload = true;
    }
    point_out_hang_up(exchange);
    *length = 0;
    return MHD_YES;
}

/* Called for the headers, for each part of a body, at the end, and again after a wait. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *body, size_t *body_length, void **state)
{
    (void)version;
    Listener *listener = context;
    Exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = allocate(1, sizeof *exchange);
        *exchange = (Exchange){wake, listener, connection, .arrived = monotonic_now()};
        return take_headers(listener, exchange, method, path);
    }
    if (*body_length > 0)
        return take_body(listener, exchange, body, body_length);

    /* The request is whole, so any wait from now on is ours. */
    deadline_cancel(&listener->deadlines, &state_of(connection)->deadline);
    if (!exchange->status && !exchange->is_waiting)
        listener->events.answer(listener->events.owner, exchange);
    return hand_over_reply(exchange);
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode why)
{
    Listener *listener = context;
    if (why == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        deadline_start(&listener->deadlines, &state_of(connection)->deadline, monotonic_now());
    Exchange *exchange = *state;
    if (!exchange)
        return;
    listener->events.forget(listener->events.owner, exchange);
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    text_free(&exchange->body);
    held_facts_release(&exchange->positions);
    free(exchange->rest);
    free(exchange);
    *state = NULL;
}

static void run(Listener *listener);

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    run(poll->data);
}

static void on_timer(uv_timer_t *timer)
{
    run(timer->data);
}

static void on_idle(uv_idle_t *idle)
{
    run(idle->data);
}

/* Of two waits, of which -1 is one without end. */
static Nanos shorter(Nanos a, Nanos b)
{
    return a < 0 || (b >= 0 && b < a) ? b : a;
}

static Nanos time_to_next_timeout(const Listener *listener)
{
    MHD_UNSIGNED_LONG_LONG timeout_ms = 0;
    bool has_timeout = MHD_get_timeout(listener->daemon, &timeout_ms) == MHD_YES;
    Nanos now = monotonic_now();
    return shorter(has_timeout ? (Nanos)timeout_ms * MILLISECOND : -1,
                   shorter(deadlines_wait(&listener->deadlines, now),
                           deadlines_wait(&listener->lingering.deadlines, now)));
}

static void plan_next_run(Listener *listener, Nanos rest)
{
    uv_idle_stop(&listener->idle);
    uv_timer_stop(&listener->timer);
    listener->is_resting = rest > 0;
    if (listener->is_resting) {
        uv_poll_stop(&listener->poll);
        uv_poll_stop(&listener->lingering_poll);
        uv_timer_start(&listener->timer, on_timer, (uint64_t)(rest / MILLISECOND) + 1, 0);
        return;
    }
    if (!uv_is_active((uv_handle_t *)&listener->poll)) {
        uv_poll_start(&listener->poll, UV_READABLE, on_readable);
        uv_poll_start(&listener->lingering_poll, UV_READABLE, on_readable);
    }
    Nanos wait = time_to_next_timeout(listener);
    if (listener->is_woken || wait == 0)
        uv_idle_start(&listener->idle, on_idle);
    else if (wait > 0)
        uv_timer_start(&listener->timer, on_timer, (uint64_t)(wait / MILLISECOND) + 1, 0);
}

static void run(Listener *listener)
{
    Nanos before = thread_time();
    listener->is_woken = listener->has_taken_upload = false;
    MHD_run(listener->daemon);
    deadlines_enforce(&listener->deadlines, monotonic_now());
    lingering_run(&listener->lingering);
    Nanos rest = 0;
    /* A rest of ours must not make an upload late. */
    if (!listener->has_taken_upload && listener->events.is_playing(listener->events.owner)) {
        Nanos now = monotonic_now();
        cpu_share_spend(&listener->cpu_share, thread_time() - before, now);
        rest = cpu_share_wait(&listener->cpu_share, now);
    }
    plan_next_run(listener, rest);
}

/* Has libmicrohttpd look at its connections soon. */
static void wake(void *owner)
{
    Listener *listener = owner;
    listener->is_woken = true;
    if (!listener->is_resting)
        uv_idle_start(&listener->idle, on_idle);
}

size_t listener_connection_limit(const Listener *listener)
{
    return listener->connection_limit;
}

static struct MHD_Daemon *start_daemon(Listener *listener, int socket)
{
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, listener->connection_limit, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, DEADLINE_SECONDS, NULL}, /* for a reply, too */
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)on_completed, listener},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, listener},
        {MHD_OPTION_END, 0, NULL},
    };
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request,
                            listener, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

Listener *listener_open(uv_loop_t *loop, int socket, const ListenerEvents *events, Error *error)
{
    Listener *listener = allocate(1, sizeof *listener);
    listener->events = *events;
    TAILQ_INIT(&listener->deadlines);
    /* Games need descriptors too, so visitors get at most half of them. */
    unsigned half = (unsigned)host_descriptor_limit() / 2;
    listener->connection_limit = half < MOST_CONNECTIONS ? half : MOST_CONNECTIONS;
    listener->cpu_share = (CpuShare){LOOP_PERCENT, .burst = LOOP_BURST_MS * MILLISECOND};
    if (lingering_open(&listener->lingering,
                       listener->connection_limit / CONNECTIONS_FOR_ONE_LINGERING))
        listener->daemon = start_daemon(listener, socket);
    if (!listener->daemon) {
        error_set(error, STATUS_HOST, "cannot start the web server: %m");
        lingering_close(&listener->lingering);
        free(listener);
        return NULL;
    }
    uv_poll_init(loop, &listener->poll,
                 MHD_get_daemon_info(listener->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_init(loop, &listener->lingering_poll, listener->lingering.epoll);
    uv_timer_init(loop, &listener->timer);
    uv_idle_init(loop, &listener->idle);
    listener->poll.data = listener->lingering_poll.data = listener;
    listener->timer.data = listener->idle.data = listener;
    listener->open_handles = 4;
    listener->is_woken = true;
    plan_next_run(listener, 0);
    return listener;
}

static void on_closed(uv_handle_t *handle)
{
    Listener *listener = handle->data;
    if (--listener->open_handles == 0)
        free(listener);
}

void listener_close(Listener *listener)
{
    listener->is_resting = true;
    uv_close((uv_handle_t *)&listener->poll, on_closed);
    uv_close((uv_handle_t *)&listener->lingering_poll, on_closed);
    uv_close((uv_handle_t *)&listener->timer, on_closed);
    uv_close((uv_handle_t *)&listener->idle, on_closed);
    /* One run takes back the connections that were resumed, and the next sends their last words. */
    MHD_run(listener->daemon);
    MHD_run(listener->daemon);
    MHD_stop_daemon(listener->daemon);
    lingering_close(&listener->lingering);
}
