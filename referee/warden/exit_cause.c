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

static ProcessExit host_failure(int code, const char *step)
{
    ProcessExit process_exit = {0};
    errno = code;
    fail_step(&process_exit, step);
    return process_exit;
}

static ProcessExit unless_disk_is_full(const Job *job, ProcessExit process_exit)
{
    bool is_full = work_area_disk_is_full(&job->scratch) || work_area_disk_is_full(&job->build);
    return is_full ? host_failure(ENOSPC, "keeping room for the program's files") : process_exit;
}

ProcessExit exit_cause_of_stop(const Job *job)
{
    return unless_disk_is_full(job, (ProcessExit){.kind = PROCESS_STOPPED});
}

ProcessExit exit_cause_find(const Job *job, int status, int64_t *memory_kills)
{
    ProcessExit process_exit =
        WIFSIGNALED(status) ? (ProcessExit){.kind = PROCESS_SIGNALED, .code = WTERMSIG(status)}
                            : (ProcessExit){.kind = PROCESS_EXITED, .code = WEXITSTATUS(status)};
    /* An engine may well meet an error by quitting quietly. */
    if (status == 0)
        return unless_disk_is_full(job, process_exit);
    if (job->was_refused_memory)
        return (ProcessExit){.kind = PROCESS_OVER_MEMORY};
    bool wrote_too_much = job->confined && process_died_of(&process_exit, SIGXFSZ);
    if (job->was_refused_disk || (wrote_too_much && host_allows_files_of(job->limits.disk)))
        return (ProcessExit){.kind = PROCESS_OVER_DISK};
    if (kernel_has_killed(memory_kills))
        return host_failure(ENOMEM, "keeping the program in memory");
    return unless_disk_is_full(job, process_exit);
}
