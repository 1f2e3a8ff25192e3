#include "os/event_loop.h"

#include <stdlib.h>

#include "base/memory.h"

bool event_loop_open(EventLoop *loop, Error *error)
{
    /* A reader that goes away, such as `head`, must not stop us from cleaning up. */
    signal(SIGPIPE, SIG_IGN);
    *loop = (EventLoop){0};
    int failure = uv_loop_init(&loop->uv);
    loop->is_open = !failure;
    return !failure ||
           fail_host(error, "cannot start: %s. Raise `ulimit -n`", uv_strerror(failure));
}

static void on_stop_signal(uv_signal_t *handle, int number)
{
    EventLoop *loop = handle->data;
    loop->interrupted = true;
    if (loop->on_signal)
        loop->on_signal(loop->owner, number);
}

void event_loop_catch_signals(EventLoop *loop)
{
    static const int numbers[COUNT_OF(loop->signals)] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction present;
        sigaction(numbers[i], NULL, &present);
        /* nohup is obeyed. A shell ignores SIGINT for any job with `&`, which is no request. */
        if (present.sa_handler == SIG_IGN && numbers[i] != SIGINT)
            continue;
        uv_signal_t *handle = &loop->signals[loop->signal_count++];
        uv_signal_init(&loop->uv, handle);
        handle->data = loop;
        uv_signal_start(handle, on_stop_signal, numbers[i]);
    }
}

bool event_loop_wait(EventLoop *loop, const bool *done, Error *error)
{
    while (!*done && !loop->interrupted)
        uv_run(&loop->uv, UV_RUN_ONCE);
    if (loop->interrupted)
        error_set(error, STATUS_INTERRUPTED, "interrupted");
    return !loop->interrupted;
}

void event_loop_let_end(EventLoop *loop)
{
    for (size_t i = 0; i < loop->signal_count; i++)
        uv_unref((uv_handle_t *)&loop->signals[i]);
}

void event_loop_close(EventLoop *loop)
{
    if (!loop->is_open)
        return;
    event_loop_let_end(loop);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    for (size_t i = 0; i < loop->signal_count; i++)
        uv_close((uv_handle_t *)&loop->signals[i], NULL);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    uv_loop_close(&loop->uv);
}

static void free_owner(uv_handle_t *handle)
{
    free(handle->data);
}

void close_and_free(uv_timer_t *timer)
{
    uv_close((uv_handle_t *)timer, free_owner);
}
