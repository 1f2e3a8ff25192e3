#include "site/http/listener.h"

#include <stdlib.h>

#include "base/memory.h"
#include "os/host.h"
#include "os/now.h"
#include "site/http/cpu_share.h"
#include "site/http/deadlines.h"

enum {
    MOST_CONNECTIONS = 2000,
    CONNECTION_MEMORY = 32 * 1024, /* which bounds a request's line and headers */
    TIMEOUT_SECONDS = 15, /* for a whole request, and for a client that takes none of its reply */
    HTTP_TOO_LARGE = 413, /* libmicrohttpd's name for it depends on the release */
    LARGEST_DISCARDED_UPLOAD = 1024 * 1024,
    /* Of one core, while games are being played. With WORKER_PERCENT, ENGINE_PERCENT and
     * RULES_PERCENT it must stay under half, as docs/reference/serve.md says. */
    LOOP_PERCENT = 8,
    LOOP_BURST_MS = 250,
};

struct Listener {
    ListenerEvents events;
    struct MHD_Daemon *daemon;
    unsigned connection_limit;
    CpuShare cpu_share;
    Deadlines deadlines;
    bool is_resting, is_woken;

    uv_poll_t poll;
    uv_timer_t timer;
    uv_idle_t idle; /* a timer of 0 ms would run again before the loop looks at the engines */
    int open_handles;
};

static void wake(void *owner);

static Deadline *deadline_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void await_request(Listener *listener, Deadline *deadline)
{
    deadline_start(&listener->deadlines, deadline, monotonic_now() + TIMEOUT_SECONDS * SECOND);
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode what)
{
    Listener *listener = context;
    Deadline *deadline = *state;
    if (what == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = deadline = allocate(1, sizeof *deadline);
        deadline->socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        await_request(listener, deadline);
    } else {
        deadline_cancel(&listener->deadlines, deadline);
        free(deadline);
        listener->is_woken = true; /* a full server takes the next visitor only in its next run */
    }
}

static void refuse_upload(const Listener *listener, Exchange *exchange)
{
    reply_error(exchange, HTTP_TOO_LARGE, "A request's body may be at most %zu bytes.",
                listener->events.largest_upload);
}

static Exchange *begin(Listener *listener, struct MHD_Connection *connection, const char *method)
{
    Exchange *exchange = allocate(1, sizeof *exchange);
    *exchange = (Exchange){wake, listener, connection, .arrived = monotonic_now()};
    listener->events.screen(listener->events.owner, exchange, method);
    const char *length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!exchange->response && length &&
        strtoull(length, NULL, 10) > listener->events.largest_upload)
        refuse_upload(listener, exchange);
    return exchange;
}

/* No reply can be made in the middle of a body, so one without a stated length is read on. */
static enum MHD_Result take_upload(const Listener *listener, Exchange *exchange, const char *bytes,
                                   size_t *length)
{
    exchange->upload_size += *length;
    if (exchange->upload_size <= listener->events.largest_upload)
        text_add_bytes(&exchange->upload, bytes, *length);
    *length = 0;
    return exchange->upload_size <= LARGEST_DISCARDED_UPLOAD ? MHD_YES : MHD_NO;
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

/* Called for the headers, for each part of a body, at the end, and again after a wait. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_length, void **state)
{
    (void)version;
    Listener *listener = context;
    Exchange *exchange = *state;
    if (!exchange) {
        *state = begin(listener, connection, method);
        return hand_over_reply(*state);
    }
    if (*upload_length > 0)
        return take_upload(listener, exchange, upload, upload_length);

    /* The request is whole, so any wait from now on is ours. */
    deadline_cancel(&listener->deadlines, deadline_of(connection));
    if (exchange->upload_size > listener->events.largest_upload && !exchange->status)
        refuse_upload(listener, exchange);
    else if (!exchange->status && !exchange->is_waiting)
        listener->events.answer(listener->events.owner, exchange, method, path);
    return hand_over_reply(exchange);
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode why)
{
    if (why == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        await_request(context, deadline_of(connection));
    Exchange *exchange = *state;
    if (!exchange)
        return;
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    text_free(&exchange->upload);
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

static void plan_next_run(Listener *listener, Nanos rest)
{
    uv_idle_stop(&listener->idle);
    uv_timer_stop(&listener->timer);
    listener->is_resting = rest > 0;
    if (listener->is_resting) {
        uv_poll_stop(&listener->poll);
        uv_timer_start(&listener->timer, on_timer, (uint64_t)(rest / MILLISECOND) + 1, 0);
        return;
    }
    if (!uv_is_active((uv_handle_t *)&listener->poll))
        uv_poll_start(&listener->poll, UV_READABLE, on_readable);
    MHD_UNSIGNED_LONG_LONG timeout_ms = 0;
    bool has_timeout = MHD_get_timeout(listener->daemon, &timeout_ms) == MHD_YES;
    Nanos wait = deadlines_wait(&listener->deadlines, monotonic_now());
    if (has_timeout && (wait < 0 || (Nanos)timeout_ms * MILLISECOND < wait))
        wait = (Nanos)timeout_ms * MILLISECOND;
    if (listener->is_woken || wait == 0)
        uv_idle_start(&listener->idle, on_idle);
    else if (wait > 0)
        uv_timer_start(&listener->timer, on_timer, (uint64_t)(wait / MILLISECOND) + 1, 0);
}

static void run(Listener *listener)
{
    Nanos before = thread_time();
    listener->is_woken = false;
    MHD_run(listener->daemon);
    deadlines_enforce(&listener->deadlines, monotonic_now());
    Nanos rest = 0;
    if (listener->events.is_playing(listener->events.owner)) {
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
        {MHD_OPTION_CONNECTION_TIMEOUT, TIMEOUT_SECONDS, NULL},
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
    listener->daemon = start_daemon(listener, socket);
    if (!listener->daemon) {
        error_set(error, STATUS_HOST, "cannot start the web server: %m");
        free(listener);
        return NULL;
    }
    uv_poll_init(loop, &listener->poll,
                 MHD_get_daemon_info(listener->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_timer_init(loop, &listener->timer);
    uv_idle_init(loop, &listener->idle);
    listener->poll.data = listener->timer.data = listener->idle.data = listener;
    listener->open_handles = 3;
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
    uv_close((uv_handle_t *)&listener->timer, on_closed);
    uv_close((uv_handle_t *)&listener->idle, on_closed);
    /* One run takes back the connections that were resumed, and the next sends their last words. */
    MHD_run(listener->daemon);
    MHD_run(listener->daemon);
    MHD_stop_daemon(listener->daemon);
}
