#include "warden/usage_sample.h"

#include <errno.h>
#include <linux/kcmp.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/proc_file.h"
#include "warden/unnamed_storage.h"

typedef struct {
    pid_t pid; /* of a thread that is alive */
    int64_t threads;
    int64_t own, shared, page_tables, peak;
} ProcessUsage;

typedef LIST_OF(ProcessUsage) Processes;

static int64_t size_field(const Text *contents, const char *label)
{
    return proc_field(contents, label) * KIB;
}

/* When its first thread has exited, a process shows its memory and files only under another. */
static pid_t last_thread_of(pid_t pid)
{
    DIR *threads = opendir(proc_path(pid, "task").text);
    if (!threads)
        return pid;
    for (int thread = proc_next_number(threads); thread >= 0; thread = proc_next_number(threads))
        pid = thread;
    closedir(threads);
    return pid;
}

static ProcessUsage read_process(pid_t pid, Text *status)
{
    proc_read(proc_path(pid, "status").text, status);
    int64_t threads = proc_field(status, "\nThreads:");
    if (threads > 1 && size_field(status, "\nVmSize:") == 0) {
        pid = last_thread_of(pid);
        proc_read(proc_path(pid, "status").text, status);
    }
    int64_t shared = size_field(status, "\nRssShmem:");
    return (ProcessUsage){
        .pid = pid,
        .threads = threads,
        .own = size_field(status, "\nVmRSS:") - shared + size_field(status, "\nVmSwap:"),
        .shared = shared,
        .page_tables = size_field(status, "\nVmPTE:"),
        .peak = size_field(status, "\nVmHWM:"),
    };
}

/* Between vfork and exec, a child is its parent's memory under another name. */
static bool borrows_memory(const Processes *processes, size_t index)
{
    pid_t pid = processes->items[index].pid;
    for (size_t i = 0; i < index; i++)
        if (processes->items[i].own > 0 &&
            syscall(SYS_kcmp, processes->items[i].pid, pid, KCMP_VM, 0, 0) == 0)
            return true;
    return false;
}

/* After a fork, both sides list the same pages. This slower reading divides them fairly. */
static void divide_common_pages(Processes *processes)
{
    Text sums = {0};
    for (size_t i = 0; i < processes->count; i++) {
        ProcessUsage *process = &processes->items[i];
        if (borrows_memory(processes, i)) {
            process->own = process->shared = process->page_tables = 0;
        } else if (proc_read(proc_path(process->pid, "smaps_rollup").text, &sums) ||
                   errno == ESRCH || errno == ENOENT) {
            process->shared = size_field(&sums, "\nPss_Shmem:");
            process->own =
                size_field(&sums, "\nPss:") - process->shared + size_field(&sums, "\nSwapPss:");
        }
    }
    text_free(&sums);
}

static int64_t total_memory(const Processes *processes, int64_t held)
{
    int64_t own = 0;
    int64_t shared = 0;
    for (size_t i = 0; i < processes->count; i++) {
        own += processes->items[i].own + processes->items[i].page_tables;
        shared += processes->items[i].shared;
    }
    /* Resident shared pages are a part of what is held. */
    return own + MAX(shared, held);
}

static UnnamedTotals count_held(const Job *job, const Processes *processes, bool is_thorough,
                                bool *is_hiding)
{
    UnnamedStorage storage = {0};
    for (size_t i = 0; i < processes->count; i++) {
        const ProcessUsage *process = &processes->items[i];
        if (process->peak == 0)
            continue; /* it has exited */
        *is_hiding |= !unnamed_storage_add_open(&storage, job, process->pid);
        if (is_thorough || process->shared > 0)
            unnamed_storage_add_mapped(&storage, job, process->pid);
    }
    UnnamedTotals totals = unnamed_storage_total(&storage);
    free(storage.items);
    return totals;
}

static UsageSample count_processes(const Job *job, const Pids *pids, Processes *processes)
{
    UsageSample sample = {0};
    Text status = {0};
    for (size_t i = 0; i < pids->count && sample.tasks <= job->limits.tasks; i++) {
        ProcessUsage process = read_process(pids->items[i], &status);
        LIST_ADD(processes, process);
        sample.tasks += process.threads;
        sample.memory = MAX(sample.memory, process.peak);
    }
    text_free(&status);
    return sample;
}

UsageSample usage_sample_glance(const Job *job, const Pids *pids)
{
    Processes processes = {0};
    UsageSample sample = count_processes(job, pids, &processes);
    free(processes.items);
    return sample;
}

UsageSample usage_sample_take(const Job *job, const Pids *pids, bool is_thorough)
{
    Processes processes = {0};
    UsageSample sample = count_processes(job, pids, &processes);
    if (sample.tasks <= job->limits.tasks && sample.memory <= job->limits.memory) {
        UnnamedTotals held = count_held(job, &processes, is_thorough, &sample.is_hiding);
        /* Shares shift when a process exits while we read, so an excess must show twice. */
        for (int reading = 0; reading < 2 && processes.count > 1; reading++)
            if (total_memory(&processes, held.memory) > job->limits.memory)
                divide_common_pages(&processes);
        sample.memory = MAX(sample.memory, total_memory(&processes, held.memory));
        sample.disk = (DiskUse){.bytes = held.disk, .files = held.files};
        untrusted_tree_measure(job->scratch.descriptor, job->limits.files, &sample.disk);
        if (job->build.path)
            untrusted_tree_measure(job->build.descriptor, job->limits.files, &sample.disk);
    }
    free(processes.items);
    return sample;
}
