#include "os/cgroup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "os/files.h"
#include "os/proc_file.h"

#define NO_LIMIT INT64_MAX

typedef int64_t (*LimitReader)(const char *folder);

/* "max", -1 and a missing file all mean no limit. */
static int64_t read_number(const char *folder, const char *name, bool is_second)
{
    Text text = {0};
    char *path = path_join(folder, name);
    proc_read(path, &text);
    const char *start = text_string(&text);
    start += is_second ? strcspn(start, " ") : 0;
    char *end = NULL;
    int64_t number = strtoll(start, &end, 10);
    bool is_number = end != start && number >= 0;
    text_free(&text);
    free(path);
    return is_number ? number : NO_LIMIT;
}

/* A container may show only its own group, at the root. So every level is tried. */
static int64_t least_along(const char *controllers, const char *group, LimitReader read_limit)
{
    char *folder = string_format("/sys/fs/cgroup/%s%s", controllers, group);
    const char *root_end = folder + strlen(folder) - strlen(group);
    int64_t least = read_limit(folder);
    for (char *slash; (slash = strrchr(root_end, '/'));) {
        *slash = '\0';
        int64_t above = read_limit(folder);
        least = MIN(least, above);
    }
    free(folder);
    return least;
}

/* A line is "4:cpu,cpuacct:/group", or in version 2 "0::/group". */
static int64_t least_limit(const char *controller, LimitReader read_limit)
{
    Text groups = {0};
    proc_read("/proc/self/cgroup", &groups);
    int64_t least = NO_LIMIT;
    for (char *rest = groups.data, *line; (line = strsep(&rest, "\n"));) {
        strsep(&line, ":");
        const char *controllers = strsep(&line, ":");
        if (!line || (*controllers && !strstr(controllers, controller)))
            continue;
        int64_t limit = least_along(controllers, line, read_limit);
        least = MIN(least, limit);
    }
    text_free(&groups);
    return least;
}

static int64_t read_tasks_left(const char *folder)
{
    int64_t most = read_number(folder, "pids.max", false);
    return most == NO_LIMIT ? most : most - read_number(folder, "pids.current", false);
}

static int64_t read_memory_limit(const char *folder)
{
    int64_t most = read_number(folder, "memory.max", false);
    return most == NO_LIMIT ? read_number(folder, "memory.limit_in_bytes", false) : most;
}

static int64_t read_cpu_percent(const char *folder)
{
    int64_t quota = read_number(folder, "cpu.max", false);
    int64_t period = read_number(folder, "cpu.max", true);
    if (period == NO_LIMIT) {
        quota = read_number(folder, "cpu.cfs_quota_us", false);
        period = read_number(folder, "cpu.cfs_period_us", false);
    }
    return quota == NO_LIMIT || period == 0 ? NO_LIMIT : 100 * quota / period;
}

int64_t cgroup_tasks_left(void)
{
    return least_limit("pids", read_tasks_left);
}

int64_t cgroup_memory_limit(void)
{
    return least_limit("memory", read_memory_limit);
}

int64_t cgroup_cpu_percent(void)
{
    return least_limit("cpu", read_cpu_percent);
}
