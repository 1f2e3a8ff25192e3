/* A thread that wears the system-call filter, so that the children which it starts inherit it.
 * Attaching a filter costs more than all the rest of a launch; this way it is done once.
 * The warden cannot answer while it waits for this thread, so a job must make no call that the
 * filter puts to it. Even `free` may open a file. */
#pragma once

#include <pthread.h>
#include <semaphore.h>

#include "warden/syscall_filter.h"

typedef struct {
    pthread_t thread;
    sem_t has_job, has_finished;
    void (*job)(void *argument);
    void *argument;
    FilterOptions options;
    Text steps;    /* of the filter; empty on a kernel that takes none */
    int questions; /* as from syscall_filter_install */
    int failure;   /* the errno with which the kernel refused the filter */
} FilteredThread;

/* False, with errno set. */
bool filtered_thread_start(FilteredThread *thread, FilterOptions options);
/* Waits until the job is done. */
void filtered_thread_run(FilteredThread *thread, void (*job)(void *argument), void *argument);
void filtered_thread_stop(FilteredThread *thread);
