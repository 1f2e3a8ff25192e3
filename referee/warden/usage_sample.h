/* What a job's processes are using at this moment. */
#pragma once

#include "os/process_tree.h"
#include "os/untrusted_tree.h"
#include "warden/job.h"

typedef struct {
    int64_t tasks;
    int64_t memory; /* now, or at the peak of any one process if that was more */
    DiskUse disk;
    bool is_hiding; /* some process keeps us from seeing its files */
} UsageSample;

/* It stops at the first excess that a glance shows. Reading a large program's mappings is slow, so
 * that is done only if it shares memory or `is_thorough`. */
UsageSample usage_sample_take(const Job *job, const Pids *pids, bool is_thorough);
/* Only the tasks, and the largest process's peak: what can be read without waiting on any
 * of them. */
UsageSample usage_sample_glance(const Job *job, const Pids *pids);
