#include "warden/broker.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/openat2.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/proc_file.h"

/* An answer is an errno, 0 for a call that we have made on the program's behalf, or this. */
enum { GO_AHEAD = -1 };

typedef struct seccomp_notif Question;

/* A file as a system call names it. With no `path`, `base` is the file itself. */
typedef struct {
    int base;
    uint64_t path;
    bool follows_link;
} Target;

static ssize_t read_memory(pid_t caller, uint64_t address, void *bytes, size_t length)
{
    int memory = open(proc_path(caller, "mem").text, O_RDONLY | O_CLOEXEC);
    if (memory < 0)
        return -1;
    ssize_t count = pread(memory, bytes, length, (off_t)address);
    close(memory);
    return count;
}

static int open_descriptor_of(pid_t caller, int descriptor)
{
    char name[32] = "cwd";
    if (descriptor != AT_FDCWD)
        snprintf(name, sizeof name, "fd/%d", descriptor);
    return open(proc_path(caller, name).text, O_PATH | O_CLOEXEC);
}

static int open_target(pid_t caller, Target target)
{
    static const char BY_DESCRIPTOR[] = "/proc/self/fd/";
    char path[PATH_MAX] = "";
    if (!target.path)
        return open_descriptor_of(caller, target.base);
    if (read_memory(caller, target.path, path, sizeof path - 1) <= 0)
        return -1;
    if (string_starts_with(path, BY_DESCRIPTOR))
        return open_descriptor_of(caller, (int)strtol(path + strlen(BY_DESCRIPTOR), NULL, 10));
    int base = open_descriptor_of(caller, path[0] == '/' ? AT_FDCWD : target.base);
    if (base < 0)
        return -1;
    struct open_how how = {.flags = O_PATH | O_CLOEXEC | (target.follows_link ? 0 : O_NOFOLLOW),
                           .resolve = RESOLVE_NO_MAGICLINKS};
    int file = (int)syscall(SYS_openat2, base, path, &how, sizeof how);
    close(base);
    return file;
}

/* We check and change the one file that we hold open, so that the program cannot swap
 * it between. */
static int open_if_writable(const Job *job, pid_t caller, Target target)
{
    int file = open_target(caller, target);
    if (file < 0)
        return -1;
    char path[PATH_MAX] = "";
    if (readlink(proc_descriptor_path(file).text, path, sizeof path - 1) > 0 &&
        job_may_write(job, path))
        return file;
    close(file);
    errno = EPERM;
    return -1;
}

static int change_mode(const Job *job, pid_t caller, Target target, uint64_t mode)
{
    int file = open_if_writable(job, caller, target);
    if (file < 0)
        return errno;
    int answer = chmod(proc_descriptor_path(file).text, mode & ACCESSPERMS) == 0 ? 0 : errno;
    close(file);
    return answer;
}

static int change_times(const Job *job, pid_t caller, const __u64 *arguments)
{
    struct timespec times[2] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_NOW}};
    if (arguments[2] && read_memory(caller, arguments[2], times, sizeof times) != sizeof times)
        return EFAULT;
    Target target = {(int)arguments[0], arguments[1], !(arguments[3] & AT_SYMLINK_NOFOLLOW)};
    int file = open_if_writable(job, caller, target);
    if (file < 0)
        return errno;
    int answer = utimensat(AT_FDCWD, proc_descriptor_path(file).text, times, 0) == 0 ? 0 : errno;
    close(file);
    return answer;
}

/* No process can leave the program's group, or join it. */
static int judge_signal(const Job *job, pid_t target)
{
    if (target <= 0)
        return job->group && target == -job->group ? GO_AHEAD : EPERM;
    pid_t group = getpgid(target);
    if (group < 0)
        return ESRCH;
    return group == job->group ? GO_AHEAD : EPERM;
}

/* Runtimes reserve vast ranges that they never fill, and say so in these flags. */
static int note_vast_mapping(Job *job, const __u64 *arguments)
{
    if ((arguments[2] & PROT_WRITE) && !(arguments[3] & MAP_NORESERVE) &&
        arguments[1] > (uint64_t)job->limits.memory)
        job->was_refused_memory = true;
    return GO_AHEAD;
}

/* It could fill a disk in an instant. Told that it is unsupported, the C library writes instead. */
static int refuse_fallocate(Job *job, uint64_t length)
{
    if (length > (uint64_t)job->limits.disk)
        job->was_refused_disk = true;
    return EOPNOTSUPP;
}

static int judge(Job *job, const Question *question)
{
    const __u64 *arguments = question->data.args;
    pid_t caller = (pid_t)question->pid;
    switch (question->data.nr) {
#ifdef SYS_chmod
    case SYS_chmod:
        return change_mode(job, caller, (Target){AT_FDCWD, arguments[0], true}, arguments[1]);
#endif
    case SYS_fchmod:
        return change_mode(job, caller, (Target){(int)arguments[0], 0, true}, arguments[1]);
    case SYS_fchmodat:
        return change_mode(job, caller, (Target){(int)arguments[0], arguments[1], true},
                           arguments[2]);
    case SYS_utimensat:
        return change_times(job, caller, arguments);
    case SYS_fallocate:
        return refuse_fallocate(job, arguments[3]);
    case SYS_mmap:
        return note_vast_mapping(job, arguments);
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
    case SYS_rt_sigqueueinfo:
    case SYS_rt_tgsigqueueinfo:
        return judge_signal(job, (pid_t)arguments[0]);
    default:
        return EPERM;
    }
}

void broker_answer(int questions, Job *job)
{
    Question question = {0};
    if (ioctl(questions, SECCOMP_IOCTL_NOTIF_RECV, &question) != 0)
        return; /* the caller was interrupted, and will ask again if it lives */
    int answer = judge(job, &question);
    struct seccomp_notif_resp response = {.id = question.id};
    if (answer == GO_AHEAD)
        response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else
        response.error = -answer;
    ioctl(questions, SECCOMP_IOCTL_NOTIF_SEND, &response);
}
