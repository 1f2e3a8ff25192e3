#include "warden/limit_watch.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "os/now.h"
#include "warden/usage_sample.h"

#define SHORTEST_PAUSE (10 * MILLISECOND)
#define LONGEST_PAUSE (50 * MILLISECOND)

enum {
    PAUSE_PER_COST = 10, /* a job that is costly to look at gets fewer looks */
    THOROUGH_EVERY = 8,
    IDLE_LOOKS_AT_FULL_PACE = 100,
    IDLE_LOOKS_PER_SAMPLE = 50,
    MOST_HIDDEN_LOOKS = 25, /* any process is hidden for a moment, as it starts or exits */
};

static Nanos read_clock(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

void limit_watch_begin(LimitWatch *watch)
{
    Pids processes = {watch->processes.items, 0, watch->processes.capacity};
    *watch = (LimitWatch){
        .next_look = monotonic_now() + SHORTEST_PAUSE, .processes = processes, .cpu_time = -1};
}

/* Processes that have not run cannot have taken anything more. */
static bool has_been_idle(LimitWatch *watch)
{
    Nanos cpu_time = 0;
    for (size_t i = 0; i < watch->processes.count; i++) {
        clockid_t clock = 0;
        if (clock_getcpuclockid(watch->processes.items[i], &clock) == 0)
            cpu_time += read_clock(clock);
    }
    bool is_idle = cpu_time > 0 && cpu_time == watch->cpu_time;
    watch->cpu_time = cpu_time;
    return is_idle;
}

static bool is_over_disk(DiskUse use, Limits limits)
{
    return use.bytes > limits.disk || use.files > limits.files || use.too_deep;
}

static bool count_and_judge(LimitWatch *watch, const Job *job, bool is_thorough, ExitKind *kind)
{
    process_tree_list(getpid(), &watch->processes);
    UsageSample sample = usage_sample_take(job, &watch->processes, is_thorough);
    watch->peak_memory = MAX(watch->peak_memory, sample.memory);
    watch->hidden_looks = sample.is_hiding ? watch->hidden_looks + 1 : 0;
    if (sample.tasks > job->limits.tasks)
        *kind = PROCESS_OVER_PROCESSES;
    else if (sample.memory > job->limits.memory)
        *kind = PROCESS_OVER_MEMORY;
    else if (is_over_disk(sample.disk, job->limits) || watch->hidden_looks > MOST_HIDDEN_LOOKS)
        *kind = PROCESS_OVER_DISK;
    else
        return false;
    return true;
}

bool limit_watch_finds_excess(LimitWatch *watch, const Job *job, ExitKind *kind)
{
    Nanos cpu_before = read_clock(CLOCK_THREAD_CPUTIME_ID);
    watch->idle_looks = has_been_idle(watch) ? watch->idle_looks + 1 : 0;
    bool is_thorough = ++watch->looks % THOROUGH_EVERY == 0 || watch->idle_looks > 0;
    bool is_due = watch->idle_looks % IDLE_LOOKS_PER_SAMPLE == 0;
    bool is_over = is_due && count_and_judge(watch, job, is_thorough, kind);

    Nanos pause = PAUSE_PER_COST * (read_clock(CLOCK_THREAD_CPUTIME_ID) - cpu_before);
    if (watch->idle_looks > IDLE_LOOKS_AT_FULL_PACE || pause > LONGEST_PAUSE)
        pause = LONGEST_PAUSE;
    watch->next_look = monotonic_now() + MAX(pause, SHORTEST_PAUSE);
    return is_over;
}

bool limit_watch_finds_leftovers(LimitWatch *watch, const Job *job)
{
    DiskUse use = usage_sample_take(job, &(Pids){0}, false).disk;
    watch->leftovers = use.bytes;
    return is_over_disk(use, job->limits);
}

void limit_watch_free(LimitWatch *watch)
{
    free(watch->processes.items);
}
