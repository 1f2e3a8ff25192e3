#include "warden/backup_watch.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "warden/usage_sample.h"

#define PATIENCE (20 * MILLISECOND)

/* A period of 0 stops it. */
static void set_timer(const Lookout *lookout, Nanos period)
{
    struct itimerspec times = {.it_interval.tv_nsec = period, .it_value.tv_nsec = period};
    timerfd_settime(lookout->timer, 0, &times, NULL);
}

static void look(Lookout *lookout)
{
    const Job *job = lookout->job;
    Pids pids = {0};
    process_tree_list(getpid(), &pids);
    Census census = census_glance(job, &pids);
    free(pids.items);
    bool has_too_many = census.tasks > job->allowance.tasks;
    if (has_too_many || census.memory > job->allowance.memory) {
        lookout->has_killed = true;
        lookout->excess = has_too_many ? ENDING_OVER_PROCESSES : ENDING_OVER_MEMORY;
        killpg(job->group, SIGKILL);
    }
}

static void *keep_watch(void *argument)
{
    Lookout *lookout = argument;
    uint64_t ticks = 0;
    bool is_closing = false;
    while (!is_closing && TEMP_FAILURE_RETRY(read(lookout->timer, &ticks, sizeof ticks)) > 0) {
        pthread_mutex_lock(&lookout->lock);
        is_closing = lookout->is_closing;
        if (lookout->job && !lookout->has_killed)
            look(lookout);
        pthread_mutex_unlock(&lookout->lock);
    }
    return NULL;
}

Lookout *lookout_open(void)
{
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    if (timer < 0)
        return NULL;
    Lookout *lookout = allocate(1, sizeof *lookout);
    lookout->timer = timer;
    pthread_mutex_init(&lookout->lock, NULL);
    errno = pthread_create(&lookout->thread, NULL, keep_watch, lookout);
    if (errno == 0)
        return lookout;
    close(timer);
    free(lookout);
    return NULL;
}

void lookout_close(Lookout *lookout)
{
    if (!lookout)
        return;
    pthread_mutex_lock(&lookout->lock);
    lookout->is_closing = true;
    pthread_mutex_unlock(&lookout->lock);
    set_timer(lookout, MICROSECOND * 100);
    pthread_join(lookout->thread, NULL);
    close(lookout->timer);
    free(lookout);
}

void lookout_post(Lookout *lookout, const Job *job)
{
    pthread_mutex_lock(&lookout->lock);
    lookout->job = job;
    lookout->has_killed = false;
    pthread_mutex_unlock(&lookout->lock);
    set_timer(lookout, PATIENCE);
}

bool lookout_relieve(Lookout *lookout, EndingKind *excess)
{
    set_timer(lookout, 0);
    pthread_mutex_lock(&lookout->lock);
    lookout->job = NULL;
    bool has_killed = lookout->has_killed;
    if (has_killed)
        *excess = lookout->excess;
    pthread_mutex_unlock(&lookout->lock);
    return has_killed;
}
