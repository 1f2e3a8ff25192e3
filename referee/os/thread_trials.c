#include "os/thread_trials.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "base/memory.h"
#include "os/host.h"
#include "os/now.h"

/* Two periods of a usual CPU quota. */
#define COMPUTING_TIME (200 * MILLISECOND)

static void *wait_at_gate(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

int threads_try_starting(int count)
{
    /* Small stacks, so that a limit on memory is not taken for one on threads. */
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 256 * KIB);
    pthread_t *threads = allocate((size_t)count, sizeof *threads);
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&gate);
    int started = 0;
    while (started < count && pthread_create(&threads[started], &small, wait_at_gate, &gate) == 0)
        started++;
    pthread_mutex_unlock(&gate);
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    pthread_attr_destroy(&small);
    return started;
}

int thread_try_computing(int core)
{
    cpu_set_t before;
    cpu_set_t only;
    CPU_ZERO(&only);
    bool is_held = core != ANY_CORE && sched_getaffinity(0, sizeof before, &before) == 0;
    if (is_held) {
        CPU_SET((size_t)core, &only);
        sched_setaffinity(0, sizeof only, &only);
    }
    Nanos began = monotonic_now();
    Nanos ran_before = thread_time();
    while (monotonic_now() - began < COMPUTING_TIME)
        continue;
    Nanos ran = thread_time() - ran_before;
    int share = (int)(100 * ran / (monotonic_now() - began));
    if (is_held)
        sched_setaffinity(0, sizeof before, &before);
    return share;
}
