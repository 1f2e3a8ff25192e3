/* What a command needs to run engines outside a tournament: settings, and a loop that Ctrl-C
 * stops in good order. */
#pragma once

#include <uv.h>

#include "cli/arguments.h"

typedef struct {
    uv_loop_t loop;
    uv_signal_t signals[3];
    bool interrupted;
} Sitting;

/* Warns of any guard that the sandbox lacks on this machine. */
bool sitting_settings(const char *game, const LimitArguments *limits, Settings *settings,
                      Error *error);

bool sitting_open(Sitting *sitting, Error *error);
/* Runs the loop until all that was closed before is gone. */
void sitting_close(Sitting *sitting);

/* Runs the loop until `*done` is set. Fails if it is interrupted first. */
bool sitting_wait(Sitting *sitting, const bool *done, Error *error);
