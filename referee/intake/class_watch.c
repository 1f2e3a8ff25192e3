#include "intake/class_watch.h"

#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/index.h"
#include "os/event_loop.h"
#include "os/now.h"

enum { POLL_MS = 1000, POLL_WHILE_UNSETTLED_MS = 400, DEEPEST_LEVEL = 24 };

/* A submission is whole once nothing has written to it for this long. That outlasts an upload's
 * pause of 3 s, and leaves time to take the submission in within 5 s. */
#define QUIET_PERIOD (3250 * MILLISECOND)

struct ClassWatch {
    const char *store;
    const char *const *paths;
    size_t path_count;
    ClassHandler on_scan;
    void *owner;
    Nanos opened;
    uv_timer_t timer;
    uv_work_t work;
    bool is_working, is_closed;

    /* The worker has these while it works. */
    uint64_t signature;
    bool must_scan, has_scanned;
    ClassScan scan;
};

static uint64_t hash_file(const FTSENT *file)
{
    const struct stat *status = file->fts_statp;
    uint64_t hash = hash_string(file->fts_path);
    if (file->fts_info == FTS_NS || file->fts_info == FTS_D)
        return hash;
    const int64_t facts[] = {(int64_t)status->st_ino, status->st_size, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec};
    return hash_bytes(hash, facts, sizeof facts);
}

/* It changes when any file does. The tournament's own folder may be inside, and is left out. */
static uint64_t signature_of(const char *path, const struct stat *store)
{
    uint64_t signature = 0;
    FTS *walk = fts_open((char *const[]){(char *)path, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    for (FTSENT *file; walk && (file = fts_read(walk));) {
        bool is_skipped = file->fts_info == FTS_D &&
                          (file->fts_level > DEEPEST_LEVEL || strcmp(file->fts_name, ".git") == 0 ||
                           (file->fts_statp->st_ino == store->st_ino &&
                            file->fts_statp->st_dev == store->st_dev));
        if (is_skipped)
            fts_set(walk, file, FTS_SKIP);
        else if (file->fts_info != FTS_DP)
            signature += hash_file(file);
    }
    if (walk)
        fts_close(walk);
    return signature;
}

static bool is_unsettled(const ClassScan *scan)
{
    return scan->unsettled.names.count > 0 || scan->unsettled.whole_class;
}

static bool scan_class(ClassWatch *watch, const char *path, bool was_emptied)
{
    ClassScan *scan = &watch->scan;
    Entries taken = {0};
    size_t unsettled_before = scan->unsettled.names.count;
    bool is_read = intake_class_settled(watch->store, path, QUIET_PERIOD, &taken, &scan->notes,
                                        &scan->unsettled, &scan->error);
    bool is_arriving =
        scan->unsettled.names.count > unsettled_before || scan->unsettled.whole_class;
    if (is_arriving ? was_emptied : taken.count == 0)
        strings_add(&scan->emptied, path);
    for (size_t i = 0; i < taken.count; i++)
        entries_put(&scan->submissions, taken.items[i]);
    free(taken.items);
    return is_read;
}

static void look(uv_work_t *work)
{
    ClassWatch *watch = work->data;
    struct stat store = {0};
    stat(watch->store, &store);
    uint64_t signature = 0;
    for (size_t i = 0; i < watch->path_count; i++)
        signature += signature_of(watch->paths[i], &store);
    watch->has_scanned = watch->must_scan || signature != watch->signature;
    watch->signature = signature;
    if (!watch->has_scanned)
        return;

    ClassScan *scan = &watch->scan;
    scan->is_early = monotonic_now() - watch->opened < QUIET_PERIOD;
    scan->is_read = true;
    Strings emptied_before = scan->emptied;
    scan->emptied = (Strings){0};
    for (size_t i = 0; scan->is_read && i < watch->path_count; i++)
        scan->is_read =
            scan_class(watch, watch->paths[i], strings_contain(&emptied_before, watch->paths[i]));
    strings_free(&emptied_before);
    /* Else an earlier class's version would stand in for one that is arriving in a later class. */
    for (size_t i = 0; i < scan->unsettled.names.count; i++)
        entries_remove(&scan->submissions, scan->unsettled.names.items[i]);
    watch->must_scan = is_unsettled(scan) || (!scan->is_read && scan->error.status == STATUS_HOST);
}

static void on_timer(uv_timer_t *timer);

static void watch_free(ClassWatch *watch)
{
    strings_free(&watch->scan.emptied);
    close_and_free(&watch->timer);
}

static void after_looking(uv_work_t *work, int status)
{
    (void)status;
    ClassWatch *watch = work->data;
    uint64_t delay = is_unsettled(&watch->scan) ? POLL_WHILE_UNSETTLED_MS : POLL_MS;
    if (watch->has_scanned && !watch->is_closed)
        watch->on_scan(watch->owner, &watch->scan);
    entries_free(&watch->scan.submissions);
    strings_free(&watch->scan.unsettled.names);
    watch->scan.unsettled.whole_class = false;
    strings_free(&watch->scan.notes);
    watch->is_working = false;
    if (watch->is_closed)
        watch_free(watch);
    else
        uv_timer_start(&watch->timer, on_timer, delay, 0);
}

static void on_timer(uv_timer_t *timer)
{
    ClassWatch *watch = timer->data;
    watch->is_working = true;
    uv_queue_work(timer->loop, &watch->work, look, after_looking);
}

ClassWatch *class_watch_open(uv_loop_t *loop, const char *store, const char *const paths[],
                             size_t path_count, ClassHandler on_scan, void *owner)
{
    ClassWatch *watch = allocate(1, sizeof *watch);
    *watch = (ClassWatch){.store = store,
                          .paths = paths,
                          .path_count = path_count,
                          .on_scan = on_scan,
                          .owner = owner,
                          .opened = monotonic_now(),
                          .must_scan = true};
    uv_timer_init(loop, &watch->timer);
    watch->timer.data = watch->work.data = watch;
    uv_timer_start(&watch->timer, on_timer, 0, 0);
    return watch;
}

void class_watch_close(ClassWatch *watch)
{
    watch->is_closed = true;
    if (!watch->is_working)
        watch_free(watch);
}
