#include "warden/exit_cause.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "os/proc_file.h"
#include "warden/message.h"

int64_t exit_cause_count_memory_kills(void)
{
    Text statistics = {0};
    proc_read("/proc/vmstat", &statistics);
    int64_t count = proc_field(&statistics, "\noom_kill ");
    text_free(&statistics);
    return count;
}

static bool kernel_has_killed(int64_t *memory_kills)
{
    int64_t before = *memory_kills;
    *memory_kills = exit_cause_count_memory_kills();
    return *memory_kills > before;
}

static bool host_allows_files_of(int64_t bytes)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_max >= (rlim_t)bytes;
}

ProcessExit exit_cause_find(const Job *job, int status, int64_t *memory_kills)
{
    ProcessExit process_exit =
        WIFSIGNALED(status) ? (ProcessExit){.kind = PROCESS_SIGNALED, .code = WTERMSIG(status)}
                            : (ProcessExit){.kind = PROCESS_EXITED, .code = WEXITSTATUS(status)};
    if (status == 0)
        return process_exit;
    if (job->was_refused_memory)
        return (ProcessExit){.kind = PROCESS_OVER_MEMORY};
    bool wrote_too_much = job->confined && process_died_of(&process_exit, SIGXFSZ);
    if (job->was_refused_disk || (wrote_too_much && host_allows_files_of(job->limits.disk)))
        return (ProcessExit){.kind = PROCESS_OVER_DISK};
    if (wrote_too_much) {
        errno = EFBIG;
        fail_step(&process_exit, "writing a file under `ulimit -f`");
    } else if (kernel_has_killed(memory_kills)) {
        errno = ENOMEM;
        fail_step(&process_exit, "keeping the program in memory");
    } else if (work_area_disk_is_full(&job->scratch) || work_area_disk_is_full(&job->build)) {
        errno = ENOSPC;
        fail_step(&process_exit, "keeping room for the program's files");
    }
    return process_exit;
}
