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
    const Job *job;       /* NULL while it is disarmed */
    bool is_closing;
    bool has_killed;
    ExitKind excess;
} BackupWatch;

/* NULL, with errno set, on failure. */
BackupWatch *backup_watch_open(void);
void backup_watch_close(BackupWatch *backup);

/* Unless it is disarmed soon, it starts to watch the job. */
void backup_watch_arm(BackupWatch *backup, const Job *job);
/* True, with the reason, if it had to kill the job. */
bool backup_watch_disarm(BackupWatch *backup, ExitKind *excess);
