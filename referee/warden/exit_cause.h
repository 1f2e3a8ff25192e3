/* Why a job ended: its own doing, a limit, or the host's. */
#pragma once

#include "match/process_exit.h"
#include "warden/job.h"

/* How many processes the kernel has ever killed for want of memory. */
int64_t exit_cause_count_memory_kills(void);

/* For a job that we ended. Whatever it did before, a full disk may be why. */
ProcessExit exit_cause_of_stop(const Job *job);
/* `status` is the first process's, from wait. `memory_kills` is an earlier count, kept up
 * to date. */
ProcessExit exit_cause_find(const Job *job, int status, int64_t *memory_kills);
