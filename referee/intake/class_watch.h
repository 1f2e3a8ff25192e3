/* Takes in the classes again whenever something in them changes. It looks on a worker thread, by
 * polling: course folders are often on network drives, where the kernel reports no changes. */
#pragma once

#include <uv.h>

#include "intake/class.h"

typedef struct ClassWatch ClassWatch;

typedef struct {
    Entries submissions;
    Unsettled unsettled;
    Strings emptied; /* the classes that hold no submission, or are still filling up again */
    Strings notes;
    bool is_early; /* what was written before the watch opened may still be unsettled */
    bool is_read;  /* or else `error` says why not */
    Error error;
} ClassScan;

/* Called once at first, and then after each change. It may empty the scan, and close the watch. */
typedef void (*ClassHandler)(void *owner, ClassScan *scan);

/* The strings must last until the watch is freed. */
ClassWatch *class_watch_open(uv_loop_t *loop, const char *store, const char *const paths[],
                             size_t path_count, ClassHandler on_scan, void *owner);
/* The loop must run on, to free the watch. */
void class_watch_close(ClassWatch *watch);
