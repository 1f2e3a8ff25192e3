/* A thread that stands in while the warden is held up. Reading a process's mappings or memory waits
 * on that process, and in a fork bomb the wait can last seconds, just when it matters most. */
#pragma once

#include <pthread.h>

#include "match/process_exit.h"
#include "warden/job.h"

typedef struct {
    pthread_t thread;
    int timer;
    pthread_mutex_t lock; /* over the rest */
    const Job *job;       /* NULL while it is off duty */
    bool is_closing;
    bool has_killed;
    EndingKind excess;
} Lookout;

/* NULL, with errno set, on failure. */
Lookout *lookout_open(void);
void lookout_close(Lookout *lookout);

/* Unless it is relieved soon, it starts to watch the job. */
void lookout_post(Lookout *lookout, const Job *job);
/* True, with the reason, if it had to kill the job. */
bool lookout_relieve(Lookout *lookout, EndingKind *excess);
