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

/* Without this, work done in short-lived children would look like someone else's. */
static Nanos reaped_children_ran(pid_t process)
{
    enum { CHILDREN_USER_TICKS = 13, CHILDREN_SYSTEM_TICKS };
    ProcFile stat;
    read_proc((Thread){process, process}, "stat", &stat);
    long long ticks = number_of(after_name(&stat), CHILDREN_USER_TICKS) +
                      number_of(after_name(&stat), CHILDREN_SYSTEM_TICKS);
    return ticks * (SECOND / sysconf(_SC_CLK_TCK));
}

/* This clock also covers threads that have ended. */
static Nanos process_ran(pid_t process)
{
    clockid_t clock = 0;
    struct timespec time;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return 0;
    return time.tv_sec * SECOND + time.tv_nsec + reaped_children_ran(process);
}

static Nanos take_ran(Usage *usage, pid_t warden, const Threads *threads)
{
    Nanos total = reaped_children_ran(warden);
    if (!usage->knows_warden)
        usage->reaped_before = total;
    usage->knows_warden = true;
    total -= usage->reaped_before;
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].id == threads->items[i].process)
            total += process_ran(threads->items[i].process);

    Nanos added = total > usage->ran ? total - usage->ran : 0;
    usage->ran += added;
    return added;
}

/* Adds what the threads that are alive have run and waited since the last call. */
static bool take_thread_times(Usage *usage, const Threads *threads, ThreadTimes *added)
{
    Usage old = *usage;
    usage->threads = (__typeof__(usage->threads)){0};
    usage->by_thread_id = (Index){0};
    bool is_whole = true;
    for (size_t i = 0; i < threads->count; i++) {
        ProcFile schedstat;
        is_whole &= read_proc(threads->items[i], "schedstat", &schedstat);
        ThreadTimes total = {number_of(schedstat.text, 0), number_of(schedstat.text, 1)};
        uint64_t id = (uint64_t)threads->items[i].id;
        size_t place = 0;
        ThreadTimes before =
            index_find(&old.by_thread_id, id, &place) ? old.threads.items[place] : (ThreadTimes){0};
        added->ran += MAX(total.ran - before.ran, 0);
        added->waited += MAX(total.waited - before.waited, 0);
        index_set(&usage->by_thread_id, id, usage->threads.count);
        LIST_ADD(&usage->threads, total);
    }
    usage_free(&old);
    return is_whole;
}

/* A thread's count of waiting ends with it. So for what such threads ran, we suppose that they took
 * turns with their share of all that wants a core right now. */
static Nanos likely_wait(Nanos ran)
{
    enum { RUNNABLE_NOW = 3 };
    ProcFile load;
    if (ran < MILLISECOND || !read_file("/proc/loadavg", &load))
        return 0;
    long cores = MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
    long long others = number_of(load.text, RUNNABLE_NOW) - 1 - cores;
    return others > 0 ? ran * others / cores : 0;
}

/* An engine that opens a file sleeps until its warden has had a core. */
static Nanos take_warden_wait(Usage *usage, pid_t warden)
{
    ProcFile schedstat;
    read_proc((Thread){warden, warden}, "schedstat", &schedstat);
    Nanos before = usage->warden_waited;
    usage->warden_waited = number_of(schedstat.text, 1);
    return usage->knows_warden ? MAX(usage->warden_waited - before, 0) : 0;
}

bool usage_take(Usage *usage, pid_t warden, Interval *interval)
{
    Threads threads = {0};
    ThreadTimes living = {0};
    Nanos warden_wait = take_warden_wait(usage, warden);
    bool is_whole = list_threads(warden, &threads) && take_thread_times(usage, &threads, &living);
    interval->ran = is_whole ? take_ran(usage, warden, &threads) : 0;
    interval->waited = living.waited + likely_wait(interval->ran - living.ran);
    if (interval->ran > 0)
        interval->waited += warden_wait;
    free(threads.items);
    return is_whole;
}

void usage_free(Usage *usage)
{
    free(usage->threads.items);
    index_free(&usage->by_thread_id);
    *usage = (Usage){0};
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

static bool is_runnable(Thread thread, const ProcFile *stat)
{
    (void)thread;
    char state = after_name(stat)[0];
    return state == 'R' || state == 'D';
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

/* The file holds the number of the call that the thread is in, and then its arguments. */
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
