/* Builds one entry at a time, for a queue. It is on a worker thread, running a command, waiting for
 * a sample or for quiet, or idle. */
#pragma once

#include "builder/build_queue.h"
#include "builder/step.h"
#include "builder/trial.h"

typedef struct {
    uv_loop_t *loop;
    const Settings *settings;
    uv_work_t work;
    StepRunner *runner;
    TrialRunner *trial;
    Entry entry;
    Build build;

    /* The queue's own notes. */
    BuildQueue *queue;
    size_t number; /* of the entry, from 1, in the order of adding */
    bool is_busy, is_on_thread, awaits_sample, awaits_quiet;
    bool is_retried; /* no other entry starts until it is done */
} Lane;

/* The job for a worker thread. The lane is the `data` of `work`. */
void lane_advance(uv_work_t *work);
/* Starts the command or the trial that the build has ready. `on_ended` is given the lane. */
bool lane_start_command(Lane *lane, void (*on_ended)(void *lane));
/* Ends its wardens. The next command starts them again. */
void lane_close_runners(Lane *lane);
/* Makes it idle. */
void lane_clear(Lane *lane);
