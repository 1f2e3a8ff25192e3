/* Runs one command of a build under a warden, and under a time limit that a busy or suspended host
 * does not use up. */
#pragma once

#include <uv.h>

#include "builder/build.h"

typedef struct StepRunner StepRunner;

/* Never called from within a step_ function, or after step_close. */
typedef void (*StepHandler)(void *owner);

StepRunner *step_open(uv_loop_t *loop, StepHandler on_ended, void *owner);
/* Runs `build->program`, and fills in `build->outcome`. No call follows a failure. */
bool step_start(StepRunner *runner, Build *build, Error *error);
/* Ends what is running. The loop must run on, to free the runner. */
void step_close(StepRunner *runner);

/* What one look at a build adds to its time. `elapsed` and `cpu` are since the last look. */
Nanos step_charge(Nanos elapsed, Nanos cpu, bool wants_to_run);
