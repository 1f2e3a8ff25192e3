/* Starts the probe of warden/guard_probe.h through a warden of its own, and reads its report. */
#pragma once

#include "base/error.h"
#include "warden/guard_probe.h"
#include "warden/mechanisms.h"

#define PROBE_MEMORY (256 * MIB)

typedef struct {
    int checks[CHECK_COUNT]; /* see CHECK_PASSED */
    Mechanism rejected;      /* the one that kept the probe from starting, if any */
} Findings;

/* Blocks. The trial's files are made in `parent`, or under $TMPDIR for NULL. False when the probe
 * did not finish; no check has then passed. */
bool guard_trial_run(const Mechanisms *mechanisms, const char *parent, Findings *findings,
                     Error *error);
