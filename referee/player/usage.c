#include "player/usage.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "os/cgroup.h"
#include "os/host.h"
#include "os/now.h"
#include "os/proc_file.h"
#include "os/process_tree.h"

typedef struct {
    pid_t process, id;
} Thread;

typedef LIST_OF(Thread) Threads;

typedef struct {
    char text[512];
} ProcFile;

/* A process that is gone has nothing to tell. Any other failure leaves us blind. */
static bool is_gone(void)
{
    return errno == ENOENT || errno == ESRCH;
}

static bool read_file(const char *path, ProcFile *file)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t count = descriptor < 0 ? -1 : read(descriptor, file->text, sizeof file->text - 1);
    bool is_fine = count >= 0 || is_gone();
    if (descriptor >= 0)
        close(descriptor);
    file->text[count > 0 ? count : 0] = '\0';
    return is_fine;
}

static bool read_proc(Thread thread, const char *name, ProcFile *file)
{
    char path[96];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", thread.process, thread.id, name);
    return read_file(path, file);
}

static bool add_threads_of(pid_t process, Threads *threads)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    DIR *directory = opendir(path);
    if (!directory)
        return is_gone();
    for (const struct dirent *item; (item = readdir(directory));)
        if (item->d_name[0] != '.')
            LIST_ADD(threads, (Thread){process, (pid_t)strtol(item->d_name, NULL, 10)});
    closedir(directory);
    return true;
}

static bool list_threads(pid_t warden, Threads *threads)
{
    Pids processes = {0};
    bool is_whole = process_tree_list(warden, &processes);
    for (size_t i = 0; is_whole && i < processes.count; i++)
        is_whole = add_threads_of(processes.items[i], threads);
    free(processes.items);
    return is_whole;
}

/* Words are counted from 0. */
static const char *word_of(const char *text, int place)
{
    for (; place > 0; place--) {
        text += strcspn(text, " ");
        text += *text == ' ';
    }
    return text;
}

static long long number_of(const char *text, int place)
{
    return (long long)strtoull(word_of(text, place), NULL, 0);
}

/* The command's name comes first in `stat`, and may hold anything. */
static const char *after_name(const ProcFile *stat)
{
    const char *bracket = strrchr(stat->text, ')');
    return bracket ? word_of(bracket, 1) : "";
}

static bool is_runnable(Thread thread, const ProcFile *stat)
{
    (void)thread;
    char state = after_name(stat)[0];
    return state == 'R' || state == 'D';
}

/* The file holds the number of the call that the thread is in, and then its arguments. */
static bool is_opening_a_file(Thread thread)
{
    ProcFile call;
    read_proc(thread, "syscall", &call);
#ifdef SYS_open
    if (number_of(call.text, 0) == SYS_open)
        return true;
#endif
    return number_of(call.text, 0) == SYS_openat;
}

/* What one look adds up, over all the threads. */
typedef struct {
    bool is_warden_busy;
    bool has_sleeper, has_runner;
    Nanos ran, threads_ran, waited;
    int64_t reaped_faults;
} LookTotals;

static Nanos clock_tick(void)
{
    return SECOND / sysconf(_SC_CLK_TCK);
}

/* Without this, work done in short-lived children would look like someone else's. */
static Nanos tally_reaped(const ProcFile *stat, LookTotals *tally)
{
    enum { CHILDREN_FAULTS = 8, CHILDREN_USER_TICKS = 13, CHILDREN_SYSTEM_TICKS };
    const char *fields = after_name(stat);
    tally->reaped_faults += number_of(fields, CHILDREN_FAULTS);
    return clock_tick() *
           (number_of(fields, CHILDREN_USER_TICKS) + number_of(fields, CHILDREN_SYSTEM_TICKS));
}

/* This clock also covers threads that have ended. */
static Nanos process_ran(pid_t process)
{
    clockid_t clock = 0;
    struct timespec time;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return 0;
    return time.tv_sec * SECOND + time.tv_nsec;
}

/* Its state comes first: once a thread sleeps, the kernel's count of its waiting is complete. */
static bool tally_thread(Thread thread, ThreadTimes *times, LookTotals *tally)
{
    ProcFile stat;
    ProcFile schedstat;
    if (!read_proc(thread, "stat", &stat) || !read_proc(thread, "schedstat", &schedstat))
        return false;
    char state = after_name(&stat)[0];
    /* An engine that opens a file sleeps until its warden has had a core. */
    if (is_runnable(thread, &stat) || (tally->is_warden_busy && is_opening_a_file(thread)))
        tally->has_runner = true;
    else if (state != '\0' && state != 'Z')
        tally->has_sleeper = true;

    ThreadTimes before = *times;
    *times =
        (ThreadTimes){thread.id, number_of(schedstat.text, 0), number_of(schedstat.text, 1), 0};
    if (thread.id == thread.process)
        times->process_ran = process_ran(thread.process) + tally_reaped(&stat, tally);
    tally->ran += times->process_ran;
    tally->threads_ran += MAX(times->ran - before.ran, 0);
    tally->waited += MAX(times->waited - before.waited, 0);
    return true;
}

static bool tally_threads(Usage *usage, const Usage *old, pid_t warden, LookTotals *tally)
{
    Threads threads = {0};
    bool is_whole = list_threads(warden, &threads);
    for (size_t i = 0; is_whole && i < threads.count; i++) {
        uint64_t id = (uint64_t)threads.items[i].id;
        size_t place = 0;
        ThreadTimes times = index_find(&old->by_thread_id, id, &place) ? old->threads.items[place]
                                                                       : (ThreadTimes){0};
        is_whole = tally_thread(threads.items[i], &times, tally);
        index_set(&usage->by_thread_id, id, usage->threads.count);
        LIST_ADD(&usage->threads, times);
    }
    free(threads.items);
    return is_whole;
}

static bool tally_warden(Usage *usage, pid_t warden, LookTotals *tally)
{
    ProcFile stat;
    if (!read_proc((Thread){warden, warden}, "stat", &stat))
        return false;
    tally->is_warden_busy = is_runnable((Thread){warden, warden}, &stat);
    Nanos reaped = tally_reaped(&stat, tally);
    if (!usage->knows_warden) {
        usage->reaped_before = reaped;
        usage->reaped_faults = tally->reaped_faults;
    }
    usage->knows_warden = true;
    tally->ran = reaped - usage->reaped_before;
    return true;
}

/* The kernel keeps no account of a child whose parent ignores SIGCHLD. True if any thread ended. */
static bool note_ended(Usage *usage, const Usage *old, bool has_reaped)
{
    bool has_ended = has_reaped;
    Nanos ended_ran = 0;
    for (size_t i = 0; i < old->threads.count; i++) {
        if (!index_find(&usage->by_thread_id, (uint64_t)old->threads.items[i].id, NULL)) {
            has_ended = true;
            ended_ran += old->threads.items[i].process_ran;
        }
    }
    if (has_reaped) {
        usage->discards_in_a_row = 0;
    } else if (ended_ran > 0) {
        usage->discarded += ended_ran;
        usage->discards_in_a_row++;
    }
    return has_ended;
}

/* Some kernels do not count the time that a CPU quota takes. */
bool usage_counts_all_waits(void)
{
    static bool is_known;
    static bool counts_all;
    if (!is_known)
        counts_all = host_counts_waiting() && cgroup_cpu_percent() == INT64_MAX;
    is_known = true;
    return counts_all;
}

Nanos usage_own_time(void)
{
    ProcFile schedstat;
    read_file("/proc/thread-self/schedstat", &schedstat);
    return thread_time() + number_of(schedstat.text, 1);
}

bool usage_take(Usage *usage, pid_t warden, Interval *interval)
{
    enum { HABIT = 3 };
    Usage old = *usage;
    usage->threads = (__typeof__(usage->threads)){0};
    usage->by_thread_id = (Index){0};
    LookTotals tally = {0};
    if (!tally_warden(usage, warden, &tally) || !tally_threads(usage, &old, warden, &tally)) {
        usage_free(usage);
        *usage = old;
        return false;
    }
    bool has_reaped = tally.reaped_faults != usage->reaped_faults;
    bool has_ended = note_ended(usage, &old, has_reaped);
    usage->reaped_faults = tally.reaped_faults;
    interval->ran = MAX(tally.ran + usage->discarded - usage->ran, 0);
    usage->ran += interval->ran;
    interval->waited = tally.waited;
    interval->rounding = has_reaped ? 2 * clock_tick() : 0;
    interval->ends_asleep = tally.has_sleeper && !tally.has_runner;
    /* What no living thread ran was run by one that came and went. */
    interval->has_all_waits =
        usage_counts_all_waits() && !has_ended && interval->ran <= tally.threads_ran;
    interval->hides_cpu = usage->discards_in_a_row >= HABIT;
    usage_free(&old);
    return true;
}

void usage_free(Usage *usage)
{
    free(usage->threads.items);
    index_free(&usage->by_thread_id);
    *usage = (Usage){0};
}

int64_t usage_resident_memory(pid_t warden)
{
    Pids processes = {0};
    process_tree_list(warden, &processes);
    int64_t pages = 0;
    for (size_t i = 0; i < processes.count; i++) {
        ProcFile statm;
        if (read_file(proc_path(processes.items[i], "statm").text, &statm))
            pages += number_of(statm.text, 1);
    }
    free(processes.items);
    return pages * sysconf(_SC_PAGESIZE);
}

/* When the host will not tell, the answer is yes. */
static bool any_thread(pid_t warden, const char *name, bool (*test)(Thread, const ProcFile *))
{
    Threads threads = {0};
    bool found = !list_threads(warden, &threads);
    for (size_t i = 0; !found && i < threads.count; i++) {
        ProcFile file;
        found = !read_proc(threads.items[i], name, &file) || test(threads.items[i], &file);
    }
    free(threads.items);
    return found;
}

bool usage_is_runnable(pid_t warden)
{
    return any_thread(warden, "stat", is_runnable);
}

/* /dev/stdin gives the same pipe another number. */
static bool is_input(Thread thread, long long descriptor)
{
    char name[32];
    snprintf(name, sizeof name, "fd/%lld", descriptor);
    struct stat given;
    struct stat input;
    return descriptor == STDIN_FILENO ||
           (stat(proc_path(thread.id, name).text, &given) == 0 &&
            stat(proc_path(thread.id, "fd/0").text, &input) == 0 && given.st_ino == input.st_ino &&
            given.st_dev == input.st_dev);
}

static bool awaits_input(Thread thread, const ProcFile *call)
{
    if (call->text[0] < '0' || call->text[0] > '9')
        return false;
    /* Runtimes have helper threads that poll for ever, whatever the program does. */
    bool is_main = thread.id == thread.process;
    switch (number_of(call->text, 0)) {
    case SYS_read:
    case SYS_readv:
        return is_input(thread, number_of(call->text, 1));
    case SYS_ppoll:
        return is_main && number_of(call->text, 3) == 0;
#ifdef SYS_select
    case SYS_select:
#endif
    case SYS_pselect6:
        return is_main && number_of(call->text, 5) == 0;
#ifdef SYS_poll
    case SYS_poll:
        return is_main && (int)number_of(call->text, 3) < 0;
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        return is_main && (int)number_of(call->text, 4) < 0;
    default:
        return false;
    }
}

bool usage_awaits_input(pid_t warden)
{
    return any_thread(warden, "syscall", awaits_input);
}
