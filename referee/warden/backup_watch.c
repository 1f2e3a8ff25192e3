#include "warden/backup_watch.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "warden/usage_sample.h"

#define PATIENCE (20 * MILLISECOND)

/* A period of 0 stops it. */
static void set_timer(const BackupWatch *backup, Nanos period)
{
    struct itimerspec times = {.it_interval.tv_nsec = period, .it_value.tv_nsec = period};
    timerfd_settime(backup->timer, 0, &times, NULL);
}

static void look(BackupWatch *backup)
{
    const Job *job = backup->job;
    Pids pids = {0};
    process_tree_list(getpid(), &pids);
    UsageSample sample = usage_sample_glance(job, &pids);
    free(pids.items);
    bool has_too_many = sample.tasks > job->limits.tasks;
    if (has_too_many || sample.memory > job->limits.memory) {
        backup->has_killed = true;
        backup->excess = has_too_many ? PROCESS_OVER_PROCESSES : PROCESS_OVER_MEMORY;
        killpg(job->group, SIGKILL);
    }
}

static void *keep_watch(void *argument)
{
    BackupWatch *backup = argument;
    uint64_t ticks = 0;
    bool is_closing = false;
    while (!is_closing && TEMP_FAILURE_RETRY(read(backup->timer, &ticks, sizeof ticks)) > 0) {
        pthread_mutex_lock(&backup->lock);
        is_closing = backup->is_closing;
        if (backup->job && !backup->has_killed)
            look(backup);
        pthread_mutex_unlock(&backup->lock);
    }
    return NULL;
}

BackupWatch *backup_watch_open(void)
{
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    if (timer < 0)
        return NULL;
    BackupWatch *backup = allocate(1, sizeof *backup);
    backup->timer = timer;
    pthread_mutex_init(&backup->lock, NULL);
    errno = pthread_create(&backup->thread, NULL, keep_watch, backup);
    if (errno == 0)
        return backup;
    close(timer);
    free(backup);
    return NULL;
}

void backup_watch_close(BackupWatch *backup)
{
    if (!backup)
        return;
    pthread_mutex_lock(&backup->lock);
    backup->is_closing = true;
    pthread_mutex_unlock(&backup->lock);
    set_timer(backup, MICROSECOND * 100);
    pthread_join(backup->thread, NULL);
    close(backup->timer);
    free(backup);
}

void backup_watch_arm(BackupWatch *backup, const Job *job)
{
    pthread_mutex_lock(&backup->lock);
    backup->job = job;
    backup->has_killed = false;
    pthread_mutex_unlock(&backup->lock);
    set_timer(backup, PATIENCE);
}

bool backup_watch_disarm(BackupWatch *backup, ExitKind *excess)
{
    set_timer(backup, 0);
    pthread_mutex_lock(&backup->lock);
    backup->job = NULL;
    bool has_killed = backup->has_killed;
    if (has_killed)
        *excess = backup->excess;
    pthread_mutex_unlock(&backup->lock);
    return has_killed;
}
