#include "warden/own_proc.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/files.h"
#include "os/proc_file.h"
#include "warden/account.h"
#include "warden/landlock.h"
#include "warden/made_up_files.h"

/* What a later kernel adds is closed until it is named here. */
static const char *const OWN_ENTRIES[] = {
    "stat",
    "statm",
    "status",
    "maps",
    "smaps",
    "smaps_rollup",
    "numa_maps",
    "map_files",
    "pagemap",
    "mem",
    "auxv",
    "cmdline",
    "comm",
    "environ",
    "limits",
    "fd",
    "fdinfo",
    "io",
    "sched",
    "schedstat",
    "children",
    "wchan",
    "syscall",
    "personality",
    "coredump_filter",
    "oom_adj",
    "oom_score",
    "oom_score_adj",
    "timers",
    "timerslack_ns",
    "uid_map",
    "gid_map",
    "setgroups",
    "attr",
};

static pid_t process_of(pid_t thread)
{
    Text status = {0};
    proc_read(proc_path(thread, "status").text, &status);
    pid_t process = (pid_t)proc_field(&status, "\nTgid:");
    text_free(&status);
    return process;
}

/* The folder that `path` is in, if it is the caller's own or the first process's, and what follows
 * it in `path`. Else NULL. */
static const char *split_path(const char *path, pid_t thread, pid_t first, ProcPath *folder)
{
    pid_t process = process_of(thread);
    char by_number[32];
    char firsts[32];
    char task[32];
    snprintf(by_number, sizeof by_number, "/proc/%d", process);
    snprintf(firsts, sizeof firsts, "/proc/%d", first);
    snprintf(task, sizeof task, "task/%d", thread);
    const struct {
        const char *spelling;
        pid_t process;
        const char *part;
    } folders[] = {
        {"/proc/self", process, ""},          {by_number, process, ""}, {"/dev/fd", process, "fd"},
        {"/proc/thread-self", process, task}, {firsts, first, ""},
    };
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (path_is_within(path, folders[i].spelling)) {
            *folder = proc_path(folders[i].process, folders[i].part);
            const char *rest = path + strlen(folders[i].spelling);
            rest += strspn(rest, "/");
            return *rest ? rest : ".";
        }
    }
    return NULL;
}

/* Its links, such as `root` and `fd/3`, lead elsewhere, and so are Landlock's to judge. */
static int open_beneath(const char *folder_path, const char *name, int flags)
{
    enum { MOST_TRIES = 1000 };
    int folder = open(folder_path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return -1;
    struct open_how how = {.flags = O_RDONLY | O_CLOEXEC | (flags & (O_DIRECTORY | O_NONBLOCK)),
                           .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS | RESOLVE_NO_XDEV};
    /* Some of these files tell more to whoever opened them with root's powers. */
    int file = -1;
    /* EAGAIN: something on the machine was renamed or mounted while a `..` was followed. */
    for (int tries = account_set_powers_aside(true) ? MOST_TRIES : 0; tries > 0; tries--) {
        file = (int)syscall(SYS_openat2, folder, name, &how, sizeof how);
        if (file >= 0 || errno != EAGAIN)
            break;
    }
    account_set_powers_aside(false);
    close(folder);
    return file;
}

static const char *after_first_part(const char *path)
{
    path += strcspn(path, "/");
    return path + (*path == '/');
}

/* What follows the process's or the thread's folder, in a path with no links or dots. It is empty
 * for those folders themselves, and for the list of threads. */
static const char *entry_in(const char *real)
{
    const char *entry = after_first_part(real + strlen("/proc/"));
    return path_is_within(entry, "task") ? after_first_part(after_first_part(entry)) : entry;
}

static bool is_own(const char *entry)
{
    for (size_t i = 0; i < COUNT_OF(OWN_ENTRIES); i++)
        if (path_is_within(entry, OWN_ENTRIES[i]))
            return true;
    return !*entry;
}

/* We judge the file that we hold, however the caller spelled it. */
static int keep_or_replace(int file, const Job *job)
{
    char real[128] = "";
    bool is_named = readlink(proc_descriptor_path(file).text, real, sizeof real - 1) > 0 &&
                    string_starts_with(real, "/proc/");
    if (is_named && is_own(entry_in(real)))
        return file;
    close(file);
    if (!is_named)
        return -1;
    char *path = path_join("/proc/self", entry_in(real));
    int made_up = made_up_file_open(job, path);
    free(path);
    return made_up;
}

int own_proc_open(const Caller *caller, const Job *job, const char *path, int flags)
{
    if (!string_starts_with(path, "/proc/") && !path_is_within(path, "/dev/fd"))
        return -1;
    ProcPath folder;
    const char *name = split_path(path, caller->thread, job->group, &folder);
    int file = name ? open_beneath(folder.text, name, flags) : -1;
    return file < 0 ? -1 : keep_or_replace(file, job);
}

/* Each entry is there twice: for the process, and for its first thread. */
enum { GRANTED_COUNT = 2 * COUNT_OF(OWN_ENTRIES) };

static int open_granted(pid_t process, size_t number)
{
    char path[96];
    const char *entry = OWN_ENTRIES[number / 2];
    if (number % 2)
        snprintf(path, sizeof path, "/proc/%d/task/%d/%s", process, process, entry);
    else
        snprintf(path, sizeof path, "/proc/%d/%s", process, entry);
    return open(path, O_PATH | O_CLOEXEC);
}

/* Closes the file. Not every kernel has every entry. */
static bool grant_and_close(int ruleset, int version, int file, Permission permission)
{
    if (file < 0)
        return errno == ENOENT;
    struct stat status;
    bool is_granted =
        fstat(file, &status) == 0 &&
        landlock_grant(ruleset, version, (Grant){file, S_ISDIR(status.st_mode), permission});
    close(file);
    return is_granted;
}

bool own_proc_grant(int ruleset, int version)
{
    bool is_granted =
        grant_and_close(ruleset, version, open("/proc/self", O_PATH | O_CLOEXEC), MAY_LIST);
    for (size_t i = 0; is_granted && i < GRANTED_COUNT; i++)
        is_granted = grant_and_close(ruleset, version, open_granted(getpid(), i), MAY_READ);
    return is_granted;
}

void own_proc_hold(pid_t process, HeldFiles *held)
{
    for (size_t i = 0; i < GRANTED_COUNT; i++) {
        int file = open_granted(process, i);
        if (file >= 0)
            LIST_ADD(held, file);
    }
}

void own_proc_release(HeldFiles *held)
{
    for (size_t i = 0; i < held->count; i++)
        close(held->items[i]);
    free(held->items);
    *held = (HeldFiles){0};
}
