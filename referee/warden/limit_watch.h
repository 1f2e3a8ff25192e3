/* Holds a job to its allowance, by looking at it now and then. */
#pragma once

#include "match/process_exit.h"
#include "os/process_tree.h"
#include "warden/job.h"

typedef struct {
    Nanos next_look;
    Pids processes;
    Nanos cpu_time; /* theirs, at the last look */
    int looks, idle_looks, hidden_looks;
    int64_t peak_memory;
    int64_t leftovers; /* in bytes */
} LimitWatch;

void limit_watch_begin(LimitWatch *watch);
/* True, with the kind of ending that it earns, when the job is over its allowance. */
bool limit_watch_finds_excess(LimitWatch *watch, const Job *job, ExitKind *kind);
/* Once its processes are gone: whether what it left on the disk is too much. */
bool limit_watch_finds_leftovers(LimitWatch *watch, const Job *job);
void limit_watch_free(LimitWatch *watch);
