#include "io/build/activity.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "io/files.h"

enum { MAX_PROCESSES_SEEN = 1000, FIELDS_BEFORE_TIMES = 11, TIME_FIELDS = 4 };

typedef LIST_OF(long) Pids;

/* Empty when the process has gone. */
static char *read_task_file(long pid, const char *task, const char *name)
{
    char *path = task ? string_format("/proc/%ld/task/%s/%s", pid, task, name)
                      : string_format("/proc/%ld/%s", pid, name);
    Text contents = {0};
    Error ignored;
    file_read(path, (size_t)MIB, &contents, &ignored);
    free(path);
    return text_take(&contents);
}

/* A `stat` file from its state on. The name before that may hold anything. */
static const char *from_state(const char *status)
{
    const char *name_end = strrchr(status, ')');
    return name_end && name_end[1] ? name_end + 2 : "";
}

static Nanos cpu_of(long pid)
{
    char *status = read_task_file(pid, NULL, "stat");
    char *field = (char *)from_state(status);
    for (int i = 0; field && i < FIELDS_BEFORE_TIMES; i++)
        field = *field ? strchr(field + 1, ' ') : NULL;
    Nanos ticks = 0;
    for (int i = 0; field && i < TIME_FIELDS; i++)
        ticks += strtoll(field, &field, 10);
    free(status);
    return ticks * (SECOND / sysconf(_SC_CLK_TCK));
}

/* Adds the process's children, and tells whether any of its threads wants to run. */
static bool visit_threads(long pid, Pids *pids)
{
    char *path = string_format("/proc/%ld/task", pid);
    DIR *tasks = opendir(path);
    free(path);
    bool wants_to_run = false;
    for (struct dirent *task; tasks && (task = readdir(tasks));) {
        if (task->d_name[0] == '.')
            continue;
        char *status = read_task_file(pid, task->d_name, "stat");
        wants_to_run |= *from_state(status) == 'R' || *from_state(status) == 'D';
        free(status);
        char *children = read_task_file(pid, task->d_name, "children");
        char *cursor = children;
        for (long child; (child = strtol(cursor, &cursor, 10)) > 0;)
            LIST_ADD(pids, child);
        free(children);
    }
    if (tasks)
        closedir(tasks);
    return wants_to_run;
}

Activity activity_beneath(pid_t root)
{
    Pids pids = {0};
    visit_threads(root, &pids);
    /* With nothing to see, it is being started or cleared away, which is not the build's time. */
    Activity activity = {.wants_to_run = pids.count == 0};
    for (size_t i = 0; i < pids.count && i < MAX_PROCESSES_SEEN; i++) {
        activity.cpu += cpu_of(pids.items[i]);
        activity.wants_to_run |= visit_threads(pids.items[i], &pids);
    }
    free(pids.items);
    return activity;
}
