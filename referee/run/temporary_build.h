/* One entry, taken in and built in a temporary folder, for `check` and `play`. */
#pragma once

#include <uv.h>

#include "match/settings.h"
#include "player/program.h"
#include "tournament/entry.h"

typedef struct {
    char *store;
    Entry entry;
    Program program; /* may be broken */
} Workbench;

/* Runs the loop until the entry is built, or a signal interrupts that.
 * Call workbench_close whether it fails or not. */
bool workbench_open(Workbench *bench, uv_loop_t *loop, const Settings *settings,
                    const char *argument, Error *error);
void workbench_close(Workbench *bench);
