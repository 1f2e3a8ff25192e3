#include "os/host.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <uv.h>

#include "os/cgroup.h"
#include "os/proc_file.h"

Cores host_cores(void)
{
    Cores cores = {0};
    cpu_set_t allowed;
    static atomic_int first = -1;
    atomic_compare_exchange_strong(&first, &(int){-1}, sched_getcpu());
    int current = first;
    if (current >= 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        for (int i = 0; i < CPU_SETSIZE; i++)
            if (CPU_ISSET((current + i) % CPU_SETSIZE, &allowed))
                LIST_ADD(&cores, (current + i) % CPU_SETSIZE);
    if (cores.count == 0)
        LIST_ADD(&cores, ANY_CORE);
    return cores;
}

int host_usable_cores(void)
{
    Cores cores = host_cores();
    free(cores.items);
    int64_t in_quota = cgroup_cpu_percent() / 100;
    return (int)MIN((int64_t)cores.count, MAX(in_quota, 1));
}

int64_t host_usable_memory(void)
{
    uint64_t total = uv_get_total_memory();
    return (int64_t)MIN(total, uv_get_constrained_memory() ?: total);
}

/* A kernel that has the file but does not count fills it with zeros. */
bool host_counts_waiting(void)
{
    Text counts = {0};
    bool has_counts = proc_read("/proc/self/schedstat", &counts) &&
                      strpbrk(text_string(&counts), "123456789") != NULL;
    text_free(&counts);
    return has_counts;
}

/* The file ends with the newest id. Ids are given out in order, until they wrap around. */
int host_tasks_started_since(pid_t process)
{
    enum { VERY_MANY = 1 << 22 };
    Text load = {0};
    proc_read("/proc/loadavg", &load);
    const char *last_word = strrchr(text_string(&load), ' ');
    long newest = last_word ? strtol(last_word, NULL, 10) : 0;
    text_free(&load);
    return process > 0 && newest >= process ? (int)(newest - process) : VERY_MANY;
}

bool host_allows_stack_of(int64_t bytes)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_max >= (rlim_t)bytes;
}

int host_descriptor_limit(void)
{
    enum { PLENTY = 65536 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= PLENTY)
        return PLENTY;
    struct rlimit raised = {limit.rlim_max < PLENTY ? limit.rlim_max : PLENTY, limit.rlim_max};
    return (int)(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised : limit).rlim_cur;
}
