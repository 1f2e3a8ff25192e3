#include "store/log_sync.h"

#include <pthread.h>
#include <stdlib.h>

#include "os/event_loop.h"

enum { PERIOD_MS = 400 };

struct LogSync {
    const Folder *folder;
    uv_timer_t timer;
    bool is_dirty;
    /* Not libuv's pool, which aborts the program when the host has no thread to give. */
    pthread_t thread;
    bool has_thread;
    bool has_failed; /* the thread writes these two */
    Error error;
};

static void *sync_now(void *argument)
{
    LogSync *sync = argument;
    if (!sync->has_failed)
        sync->has_failed = !folder_sync(sync->folder, &sync->error);
    return NULL;
}

static bool is_syncing(LogSync *sync)
{
    sync->has_thread = sync->has_thread && pthread_tryjoin_np(sync->thread, NULL) != 0;
    return sync->has_thread;
}

static void on_timer(uv_timer_t *timer)
{
    LogSync *sync = timer->data;
    if (is_syncing(sync))
        return;
    uv_timer_stop(timer);
    sync->is_dirty = false;
    sync->has_thread = pthread_create(&sync->thread, NULL, sync_now, sync) == 0;
    if (!sync->has_thread)
        sync_now(sync);
}

static bool is_healthy(const LogSync *sync, Error *error)
{
    if (sync->has_failed)
        *error = sync->error;
    return !sync->has_failed;
}

LogSync *log_sync_open(uv_loop_t *loop, const Folder *folder)
{
    LogSync *sync = allocate(1, sizeof *sync);
    sync->folder = folder;
    uv_timer_init(loop, &sync->timer);
    sync->timer.data = sync;
    return sync;
}

bool log_sync_request(LogSync *sync, Error *error)
{
    if (sync->is_dirty)
        return true;
    sync->is_dirty = true;
    uv_timer_start(&sync->timer, on_timer, PERIOD_MS, PERIOD_MS / 10);
    return is_syncing(sync) || is_healthy(sync, error);
}

bool log_sync_close(LogSync *sync, Error *error)
{
    if (sync->has_thread)
        pthread_join(sync->thread, NULL);
    if (sync->is_dirty)
        sync_now(sync);
    close_and_free(&sync->timer);
    return is_healthy(sync, error);
}
