#include "player/shortage.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "match/process_exit.h"
#include "os/cgroup.h"
#include "os/files.h"
#include "os/host.h"
#include "os/proc_file.h"
#include "os/thread_trials.h"
#include "warden/limits.h"

enum { A_DAY_OF_SECONDS = 86400, FAIR_SHARE_OF_A_CORE = 75, FEWEST_FREE_INODES = 64 };

#define RAISE_IT "Use a shell where it is not lowered, or ask the machine's administrator"

typedef struct {
    int64_t amount;
    const Demand *demand;
    bool may_try; /* and not only read figures */
} Need;

static Demand demand_of(Limits limits, int programs)
{
    return (Demand){.amounts = {[RESOURCE_DISK] = programs * limits.disk,
                                [RESOURCE_TASKS] = programs * limits.tasks,
                                [RESOURCE_MEMORY] = programs * limits.memory,
                                [RESOURCE_ADDRESS_SPACE] = limits.memory + RUNTIME_RESERVES,
                                [RESOURCE_OPEN_FILES] = OPEN_FILES_EACH,
                                [RESOURCE_STACK] = STACK_BYTES,
                                [RESOURCE_CPU_TIME] = A_DAY_OF_SECONDS},
                    .core = ANY_CORE};
}

Demand demand_of_game(int64_t memory, int core)
{
    Demand demand = demand_of(limits_for(false, memory), 2);
    demand.amounts[RESOURCE_CORE] = FAIR_SHARE_OF_A_CORE;
    demand.core = core;
    return demand;
}

Demand demand_of_build(int64_t memory, const char *folder)
{
    Demand demand = demand_of(limits_for(true, memory), 1);
    demand.folder = folder;
    return demand;
}

static int64_t limit_on(int resource)
{
    struct rlimit limit;
    bool is_set = getrlimit(resource, &limit) == 0 && limit.rlim_cur < INT64_MAX;
    return is_set ? (int64_t)limit.rlim_cur : INT64_MAX;
}

/* A quota shows in no figure that we may read. */
static bool is_within_quota(const char *folder, int64_t bytes)
{
    int file = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    bool is_within = (file >= 0 && fallocate(file, 0, 0, bytes) == 0) || errno != EDQUOT;
    if (file >= 0)
        close(file);
    return is_within;
}

static bool has_room_in(const char *folder, const char *other_fix, Need need, Error *lack)
{
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0)
        return true;
    int64_t left = (int64_t)(disk.f_bavail * disk.f_frsize);
    if (disk.f_files > 0 && disk.f_favail < FEWEST_FREE_INODES)
        return fail_host(lack, "the disk of %s has no room for more files. Remove some, or %s",
                         folder, other_fix);
    if (disk.f_blocks > 0 && left < need.amount)
        return fail_host(lack, "%s has %s of space left, and %s may be needed. Free some, or %s",
                         folder, size_label(left / MIB * MIB).text, size_label(need.amount).text,
                         other_fix);
    return !need.may_try || is_within_quota(folder, need.amount) ||
           fail_host(lack, "your disk quota leaves less than %s in %s. Free some, or %s",
                     size_label(need.amount).text, folder, other_fix);
}

static bool has_disk(Need need, Error *lack)
{
    const char *folder = need.demand->folder;
    if (limit_on(RLIMIT_FSIZE) < need.amount)
        return fail_host(lack, "`ulimit -f` allows files of only %s. " RAISE_IT,
                         size_label(limit_on(RLIMIT_FSIZE)).text);
    return has_room_in(temporary_directory(), "set TMPDIR to a larger disk", need, lack) &&
           (!folder || has_room_in(folder, "put --out on a larger disk", need, lack));
}

/* The account's tasks are among the machine's. Root is exempt from its limit, but no engine is. */
static bool has_tasks(Need need, Error *lack)
{
    struct sysinfo machine = {0};
    if (!need.may_try)
        sysinfo(&machine);
    int64_t account_limit = limit_on(RLIMIT_NPROC);
    int64_t group_left = cgroup_tasks_left();
    int64_t left = MIN(account_limit - machine.procs, group_left);
    if (left >= need.amount && need.may_try)
        left = threads_try_starting((int)need.amount);
    if (left >= need.amount)
        return true;
    if (!need.may_try && group_left >= need.amount)
        return fail_host(lack, "`ulimit -u` allows only %lld processes and threads. " RAISE_IT,
                         (long long)account_limit);
    return fail_host(lack,
                     "only %lld more processes and threads can start, and %lld may be needed. %s",
                     (long long)left, (long long)need.amount,
                     group_left < need.amount
                         ? "Raise pids.max, which is Docker's --pids-limit and systemd's TasksMax"
                         : "Close other programs, or raise `ulimit -u`");
}

/* With strict accounting the kernel refuses memory that is free. */
static bool can_commit(int64_t bytes)
{
    void *block =
        mmap(NULL, (size_t)bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block != MAP_FAILED && munmap(block, (size_t)bytes) == 0;
}

/* Allowances add up to more than most machines have, and a real shortage is never silent. */
static bool has_memory(Need need, Error *lack)
{
    if (!need.may_try)
        return true;
    Text figures = {0};
    bool is_known = proc_read("/proc/meminfo", &figures);
    int64_t left =
        KIB * (proc_field(&figures, "\nMemAvailable:") + proc_field(&figures, "\nSwapFree:"));
    text_free(&figures);
    int64_t group_limit = cgroup_memory_limit();
    if (group_limit < need.amount)
        return fail_host(lack,
                         "this container or job has %s of memory, and %s may be needed. Give it "
                         "more, with Docker's --memory or Slurm's --mem",
                         size_label(group_limit / MIB * MIB).text, size_label(need.amount).text);
    bool is_capped = MIN(limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA)) < INT64_MAX;
    return ((!is_known || left >= need.amount) && (is_capped || can_commit(need.amount))) ||
           fail_host(lack,
                     "this machine cannot spare the %s of memory that may be needed. Close other "
                     "programs, or use a larger machine",
                     size_label(need.amount).text);
}

static bool has_address_space(Need need, Error *lack)
{
    int64_t limit = MIN(limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA));
    return limit >= need.amount ||
           fail_host(lack,
                     "`ulimit -%c` lets a program reserve only %s, and some languages reserve far "
                     "more than they use. " RAISE_IT,
                     limit == limit_on(RLIMIT_AS) ? 'v' : 'd', size_label(limit / MIB * MIB).text);
}

static bool has_open_files(Need need, Error *lack)
{
    int limit = host_descriptor_limit();
    return limit >= need.amount ||
           fail_host(lack, "`ulimit -n` allows only %d open files. " RAISE_IT, limit);
}

static bool has_stack(Need need, Error *lack)
{
    return host_allows_stack_of(need.amount) ||
           fail_host(lack, "`ulimit -Hs` allows less than a stack of %s. " RAISE_IT,
                     size_label(need.amount).text);
}

static bool has_cpu_time(Need need, Error *lack)
{
    return limit_on(RLIMIT_CPU) >= need.amount ||
           fail_host(lack, "`ulimit -t` ends a program after %lld s of CPU time. " RAISE_IT,
                     (long long)limit_on(RLIMIT_CPU));
}

static bool has_core(Need need, Error *lack)
{
    if (!need.may_try)
        return true;
    int64_t quota = cgroup_cpu_percent();
    if (quota < need.amount)
        return fail_host(lack,
                         "the CPU quota is %lld%% of a core. Raise cpu.max, which is Docker's "
                         "--cpus and systemd's CPUQuota",
                         (long long)quota);
    int share = thread_try_computing(need.demand->core);
    return share >= need.amount ||
           fail_host(lack, "other programs leave only %d%% of a core. Stop them, or wait for them",
                     share);
}

static const struct {
    const char *name;
    bool (*has)(Need need, Error *lack);
    bool is_shared; /* what one program takes, another cannot */
} resources[RESOURCE_COUNT] = {
    [RESOURCE_DISK] = {"disk space", has_disk, true},
    [RESOURCE_TASKS] = {"processes", has_tasks, true},
    [RESOURCE_MEMORY] = {"memory", has_memory, true},
    [RESOURCE_ADDRESS_SPACE] = {"address space", has_address_space, false},
    [RESOURCE_OPEN_FILES] = {"open files", has_open_files, false},
    [RESOURCE_STACK] = {"stack", has_stack, false},
    [RESOURCE_CPU_TIME] = {"CPU time", has_cpu_time, false},
    [RESOURCE_CORE] = {"cores", has_core, false},
};

const char *resource_name(Resource resource)
{
    return resources[resource].name;
}

static bool is_short_of(Resource resource, Need need, Error *lack)
{
    return need.amount > 0 && !resources[resource].has(need, lack);
}

bool shortage_is_in_figures(const Demand *demand, int at_once, Error *lack)
{
    for (Resource each = 0; each < RESOURCE_COUNT; each++) {
        int64_t amount = demand->amounts[each] * (resources[each].is_shared ? at_once : 1);
        if (is_short_of(each, (Need){amount, demand, false}, lack))
            return true;
    }
    return false;
}

bool shortage_is_possible(const Demand *demand, int at_once)
{
    Error ignored;
    return shortage_is_in_figures(demand, at_once, &ignored);
}

bool shortage_is_found(const Demand *demand, Error *lack)
{
    for (Resource each = 0; each < RESOURCE_COUNT; each++)
        if (is_short_of(each, (Need){demand->amounts[each], demand, true}, lack))
            return true;
    return false;
}

void shortages_list(int64_t memory, Strings *lacks)
{
    Demand demand = demand_of_game(memory, ANY_CORE);
    Error lack;
    for (Resource each = 0; each < RESOURCE_COUNT; each++)
        if (is_short_of(each, (Need){demand.amounts[each], &demand, true}, &lack))
            strings_add(lacks, lack.message);
}
