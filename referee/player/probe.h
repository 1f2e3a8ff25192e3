/* Finds out why an engine was silent, after the verdict and before it is killed. */
#pragma once

#include "player/process.h"

typedef enum { PROBE_OVER, PROBE_FEEDING, PROBE_INPUT_CLOSED } ProbeStep;

/* Together these see to it that the process ends. What they learn goes into its Seat. */
ProbeStep probe_begin(Process *process, int32_t seed);
/* At each tick, and when the process has ended. */
ProbeStep probe_continue(Process *process, ProbeStep step);
