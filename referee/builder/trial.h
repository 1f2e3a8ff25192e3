/* Starts a program as a game would, to see whether it answers `start`. */
#pragma once

#include <uv.h>

#include "builder/build.h"
#include "match/settings.h"

typedef struct TrialRunner TrialRunner;

/* Never called from within a trial_ function, or after trial_close. */
typedef void (*TrialHandler)(void *owner);

TrialRunner *trial_open(uv_loop_t *loop, const Settings *settings, TrialHandler on_ended,
                        void *owner);
/* Starts `build->program`, and fills in `build->trial` and `build->doubt`. */
void trial_start(TrialRunner *runner, Build *build);
/* Ends what is running. The loop must run on. */
void trial_close(TrialRunner *runner);
