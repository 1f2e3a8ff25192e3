/* What a build's processes are doing, from /proc. */
#pragma once

#include <sys/types.h>

#include "base/units.h"

typedef struct {
    Nanos cpu;         /* of the living ones, and of the children that they have waited for */
    bool wants_to_run; /* some thread is running, or waits for a core or the disk */
} BuildActivity;

/* The process itself is left out. */
BuildActivity build_activity_beneath(pid_t root);
