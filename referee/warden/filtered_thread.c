#include "warden/filtered_thread.h"

#include <errno.h>
#include <unistd.h>

static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0 && errno == EINTR)
        continue;
}

static void *serve_jobs(void *argument)
{
    FilteredThread *thread = argument;
    if (thread->steps.length > 0 &&
        !syscall_filter_install(&thread->steps, thread->options.can_ask, &thread->questions))
        thread->failure = errno ? errno : EINVAL;
    for (;;) {
        sem_post(&thread->has_finished);
        wait_for(&thread->has_job);
        if (!thread->job)
            return NULL;
        thread->job(thread->argument);
    }
}

bool filtered_thread_start(FilteredThread *thread, FilterOptions options)
{
    *thread = (FilteredThread){.options = options, .questions = -1};
    sem_init(&thread->has_job, 0, 0);
    sem_init(&thread->has_finished, 0, 0);
    if (options.is_on && !syscall_filter_compile(options, &thread->steps))
        return false;
    int failure = pthread_create(&thread->thread, NULL, serve_jobs, thread);
    if (!failure)
        wait_for(&thread->has_finished);
    text_free(&thread->steps);
    errno = failure;
    if (failure)
        return false;
    if (thread->failure)
        filtered_thread_stop(thread);
    errno = thread->failure;
    return !thread->failure;
}

void filtered_thread_run(FilteredThread *thread, void (*job)(void *argument), void *argument)
{
    thread->job = job;
    thread->argument = argument;
    sem_post(&thread->has_job);
    wait_for(&thread->has_finished);
}

void filtered_thread_stop(FilteredThread *thread)
{
    /* First, so that whatever the thread asks as it ends is refused at once. */
    if (thread->questions >= 0)
        close(thread->questions);
    thread->job = NULL;
    sem_post(&thread->has_job);
    pthread_join(thread->thread, NULL);
}
