#include "os/build_activity.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/proc_file.h"
#include "os/process_tree.h"

enum { FIELDS_BEFORE_TIMES = 11, TIME_FIELDS = 4 };

/* A `stat` file from its state on; empty once the process has gone. */
static const char *read_from_state(pid_t pid, Text *status)
{
    bool is_read = proc_read(proc_path(pid, "stat").text, status);
    const char *name_end = is_read ? strrchr(text_string(status), ')') : NULL;
    return name_end && name_end[1] ? name_end + 2 : "";
}

static Nanos cpu_of(pid_t pid, Text *status)
{
    char *field = (char *)read_from_state(pid, status);
    for (int i = 0; field && i < FIELDS_BEFORE_TIMES; i++)
        field = *field ? strchr(field + 1, ' ') : NULL;
    Nanos ticks = 0;
    for (int i = 0; field && i < TIME_FIELDS; i++)
        ticks += strtoll(field, &field, 10);
    return ticks * (SECOND / sysconf(_SC_CLK_TCK));
}

static bool any_thread_wants_to_run(pid_t pid, Text *status)
{
    DIR *threads = opendir(proc_path(pid, "task").text);
    if (!threads)
        return true; /* it ended just now, so the build is under way */
    bool wants_to_run = false;
    for (int thread; !wants_to_run && (thread = proc_next_number(threads)) >= 0;) {
        char state = *read_from_state(thread, status);
        wants_to_run = state == 'R' || state == 'D';
    }
    closedir(threads);
    return wants_to_run;
}

BuildActivity build_activity_beneath(pid_t root)
{
    Pids pids = {0};
    Text status = {0};
    process_tree_list(root, &pids);
    /* With nothing to see, it is being started or cleared away, which is not the build's time. */
    BuildActivity activity = {.wants_to_run = pids.count == 0};
    for (size_t i = 0; i < pids.count; i++) {
        activity.cpu += cpu_of(pids.items[i], &status);
        activity.wants_to_run |= any_thread_wants_to_run(pids.items[i], &status);
    }
    text_free(&status);
    free(pids.items);
    return activity;
}
