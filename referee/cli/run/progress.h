/* Shows how far a long job has come: a bar on a terminal, and a plain line now and
 * then otherwise. */
#pragma once

#include <uv.h>

#include "base/units.h"

typedef struct {
    uv_timer_t timer;
    const char *what; /* "games played" */
    size_t done, total;
    size_t done_before; /* which says nothing about our speed */
    Nanos began;
    bool is_drawn;
} Progress;

void progress_open(Progress *progress, uv_loop_t *loop);
/* The owner then counts `done` up. */
void progress_begin(Progress *progress, const char *what, size_t done, size_t total);
void progress_end(Progress *progress);
/* The loop must run on before `progress` goes away. */
void progress_close(Progress *progress);
