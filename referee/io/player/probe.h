/* Finds out why an engine was silent, after the verdict and before it is killed. */
#pragma once

#include "io/player/process.h"

typedef struct {
    Nanos feeding_until; /* 0 unless we are giving it more input */
} Probe;

/* Both see to it that the process ends. What they learn goes into its Seat. */
void probe_begin(Probe *probe, Process *process, int32_t seed);
/* At each tick, and when the process has ended. */
void probe_continue(Probe *probe, Process *process);
