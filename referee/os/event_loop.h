/* What a command needs to run engines outside a tournament: settings, and a loop that Ctrl-C
 * stops in good order. */
#pragma once

#include <uv.h>

#include "cli/arguments.h"

typedef struct {
    uv_loop_t loop;
    uv_signal_t signals[3];
    bool interrupted;
} EventLoop;

/* Warns of any guard that the sandbox lacks on this machine. */
bool event_loop_settings(const char *game, const GivenSettings *limits, Settings *settings,
                         Error *error);

bool event_loop_open(EventLoop *loop, Error *error);
/* Runs the loop until all that was closed before is gone. */
void event_loop_close(EventLoop *loop);

/* Runs the loop until `*done` is set. Fails if it is interrupted first. */
bool event_loop_wait(EventLoop *loop, const bool *done, Error *error);
