#include "os/event_loop.h"

#include <signal.h>

#include "cli/console.h"
#include "player/guards.h"

bool sitting_settings(const char *game, const LimitArguments *limits, Settings *settings,
                      Error *error)
{
    const Game *found = game_find(game, error);
    if (!found)
        return false;
    *settings = settings_preset(found);
    if (!limit_arguments_apply(limits, settings, error))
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
    Sitting *sitting = handle->data;
    sitting->interrupted = true;
}

bool sitting_open(Sitting *sitting, Error *error)
{
    static const int stop_signals[COUNT_OF(sitting->signals)] = {SIGINT, SIGTERM, SIGHUP};
    sitting->interrupted = false;
    int result = uv_loop_init(&sitting->loop);
    if (result != 0)
        return fail_host(error, "cannot start: %s", uv_strerror(result));
    /* A reader that goes away, such as `head`, must not stop us from cleaning up. */
    signal(SIGPIPE, SIG_IGN);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&sitting->loop, &sitting->signals[i]);
        sitting->signals[i].data = sitting;
        uv_signal_start(&sitting->signals[i], on_stop_signal, stop_signals[i]);
    }
    return true;
}

void sitting_close(Sitting *sitting)
{
    /* The handlers stay while engines end, so that a second Ctrl-C leaves nothing behind. */
    for (size_t i = 0; i < COUNT_OF(sitting->signals); i++)
        uv_unref((uv_handle_t *)&sitting->signals[i]);
    uv_run(&sitting->loop, UV_RUN_DEFAULT);
    for (size_t i = 0; i < COUNT_OF(sitting->signals); i++)
        uv_close((uv_handle_t *)&sitting->signals[i], NULL);
    uv_run(&sitting->loop, UV_RUN_DEFAULT);
    uv_loop_close(&sitting->loop);
}

bool sitting_wait(Sitting *sitting, const bool *done, Error *error)
{
    while (!*done && !sitting->interrupted)
        uv_run(&sitting->loop, UV_RUN_ONCE);
    if (sitting->interrupted)
        error_set(error, STATUS_INTERRUPTED, "interrupted");
    return !sitting->interrupted;
}
