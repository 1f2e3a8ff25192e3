#include "os/event_loop.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>

#include "base/memory.h"

/* Not uv_signal_t: that tells of a signal only after the loop's other news, and closing it lets the
 * next signal kill us. These two last as long as the process. */
static atomic_int first_signal;
static int signal_event = -1; /* readable once there is one */

bool event_loop_open(EventLoop *loop, Error *error)
{
    /* A reader that goes away, such as `head`, must not stop us from cleaning up. */
    signal(SIGPIPE, SIG_IGN);
    *loop = (EventLoop){0};
    if (signal_event < 0)
        signal_event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    int failure = signal_event < 0 ? -errno : uv_loop_init(&loop->uv);
    if (failure)
        return fail_host(error, "cannot start: %s. Raise `ulimit -n`", uv_strerror(failure));
    uv_poll_init(&loop->uv, &loop->signal_poll, signal_event);
    loop->signal_poll.data = loop;
    loop->is_open = true;
    return true;
}

static void note_signal(int number)
{
    int saved_errno = errno;
    int none = 0;
    if (atomic_compare_exchange_strong(&first_signal, &none, number))
        eventfd_write(signal_event, 1);
    errno = saved_errno;
}

int event_loop_signal(void)
{
    return first_signal;
}

bool event_loop_check_signal(Error *error)
{
    if (!first_signal)
        return true;
    error_set(error, STATUS_INTERRUPTED, "interrupted");
    return false;
}

static void on_signal_event(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    EventLoop *loop = poll->data;
    uv_poll_stop(poll);
    loop->interrupted = true;
    if (loop->on_signal)
        loop->on_signal(loop->owner, first_signal);
}

void event_loop_catch_signals(EventLoop *loop)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction present;
        sigaction(numbers[i], NULL, &present);
        /* nohup is obeyed. A shell ignores SIGINT for any job with `&`, which is no request. */
        if (present.sa_handler != SIG_IGN || numbers[i] == SIGINT)
            sigaction(numbers[i], &action, NULL);
    }
    uv_poll_start(&loop->signal_poll, UV_READABLE, on_signal_event);
}

bool event_loop_wait(EventLoop *loop, const bool *done, Error *error)
{
    while (!*done && !first_signal)
        uv_run(&loop->uv, UV_RUN_ONCE);
    loop->interrupted = first_signal != 0;
    return event_loop_check_signal(error);
}

void event_loop_let_end(EventLoop *loop)
{
    if (loop->is_open)
        uv_unref((uv_handle_t *)&loop->signal_poll);
}

void event_loop_close(EventLoop *loop)
{
    if (!loop->is_open)
        return;
    uv_close((uv_handle_t *)&loop->signal_poll, NULL);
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
