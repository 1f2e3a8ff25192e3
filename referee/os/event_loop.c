#include "os/event_loop.h"

#include <signal.h>

#include "cli/console.h"
#include "player/guards.h"

bool event_loop_settings(const char *game, const GivenSettings *limits, Settings *settings,
                         Error *error)
{
    const Game *found = game_find(game, error);
    if (!found)
        return false;
    *settings = settings_preset(found);
    if (!settings_apply(limits, settings, error))
        return false;
    Guards guards = {0};
    bool can_confine = !settings->sandbox || guards_probe(&guards, error);
    if (can_confine && guards.warning)
        console_warn("%s", guards.warning);
    guards_free(&guards);
    return can_confine;
}

static void on_stop_signal(uv_signal_t *handle, int number)
{
    (void)number;
    EventLoop *loop = handle->data;
    loop->interrupted = true;
}

bool event_loop_open(EventLoop *loop, Error *error)
{
    static const int stop_signals[COUNT_OF(loop->signals)] = {SIGINT, SIGTERM, SIGHUP};
    loop->interrupted = false;
    int result = uv_loop_init(&loop->loop);
    if (result != 0)
        return fail_host(error, "cannot start: %s", uv_strerror(result));
    /* A reader that goes away, such as `head`, must not stop us from cleaning up. */
    signal(SIGPIPE, SIG_IGN);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&loop->loop, &loop->signals[i]);
        loop->signals[i].data = loop;
        uv_signal_start(&loop->signals[i], on_stop_signal, stop_signals[i]);
    }
    return true;
}

void event_loop_close(EventLoop *loop)
{
    /* The handlers stay while engines end, so that a second Ctrl-C leaves nothing behind. */
    for (size_t i = 0; i < COUNT_OF(loop->signals); i++)
        uv_unref((uv_handle_t *)&loop->signals[i]);
    uv_run(&loop->loop, UV_RUN_DEFAULT);
    for (size_t i = 0; i < COUNT_OF(loop->signals); i++)
        uv_close((uv_handle_t *)&loop->signals[i], NULL);
    uv_run(&loop->loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop->loop);
}

bool event_loop_wait(EventLoop *loop, const bool *done, Error *error)
{
    while (!*done && !loop->interrupted)
        uv_run(&loop->loop, UV_RUN_ONCE);
    if (loop->interrupted)
        error_set(error, STATUS_INTERRUPTED, "interrupted");
    return !loop->interrupted;
}
