/* Finds out why an engine was silent, after the verdict and before it is killed. */
#pragma once

#include "player/process.h"

typedef enum { PROBE_OVER, PROBE_FEEDING, PROBE_INPUT_CLOSED } ProbeStep;

/* All zeros is one that is over. */
typedef struct {
    ProbeStep step;
    size_t batch; /* the one that was sent last */
    int32_t seed;
    bool has_dwelt;         /* on a message, so it does not merely collect them */
    bool has_printed_early; /* too soon for a full buffer to be the reason */
} Probe;

/* Together these see to it that the process ends. What they learn goes into its Seat. */
Probe probe_begin(Process *process, int32_t seed);
/* At each tick, and when the process has ended. */
void probe_continue(Probe *probe, Process *process);
