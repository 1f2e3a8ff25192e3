#include "warden/broker.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/proc_file.h"
#include "warden/made_up_files.h"
#include "warden/own_proc.h"
#include "warden/own_sockets.h"

/* With no `path_address`, `base` is the file itself. */
static int open_named(const Job *job, const Caller *caller, int base, uint64_t path_address,
                      bool follows_link)
{
    char path[PATH_MAX] = "";
    if (path_address && caller_read(caller, path_address, path, sizeof path - 1) <= 0)
        return -1;
    return caller_open_if_writable(caller, job,
                                   (Target){base, path_address ? path : NULL, follows_link});
}

static int change_mode(const Job *job, const Caller *caller, int base, uint64_t path_address,
                       uint64_t mode)
{
    int file = open_named(job, caller, base, path_address, true);
    if (file < 0)
        return errno;
    int answer = chmod(proc_descriptor_path(file).text, mode & ACCESSPERMS) == 0 ? 0 : errno;
    close(file);
    return answer;
}

static int change_times(const Job *job, const Caller *caller)
{
    const __u64 *arguments = caller->arguments;
    struct timespec times[2] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_NOW}};
    if (arguments[2] && caller_read(caller, arguments[2], times, sizeof times) != sizeof times)
        return EFAULT;
    int file = open_named(job, caller, (int)arguments[0], arguments[1],
                          !(arguments[3] & AT_SYMLINK_NOFOLLOW));
    if (file < 0)
        return errno;
    int answer = utimensat(AT_FDCWD, proc_descriptor_path(file).text, times, 0) == 0 ? 0 : errno;
    close(file);
    return answer;
}

/* We only add to what Landlock allows, so a path that is changed behind our back gains nothing. */
static int serve_reading(const Job *job, const Caller *caller, int base, uint64_t path_address,
                         int flags)
{
    char *path = caller_read_short_path(caller, base, path_address);
    if (!path)
        return GO_AHEAD;
    int file = flags & O_DIRECTORY ? -1 : made_up_file_open(job, path);
    if (file < 0)
        file = own_proc_open(caller, job, path, flags);
    free(path);
    if (file < 0)
        return GO_AHEAD;
    int answer = caller_return_descriptor(caller, file, flags);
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

static int judge(Job *job, const Caller *caller)
{
    const __u64 *arguments = caller->arguments;
    switch (caller->call) {
#ifdef SYS_open
    case SYS_open:
        return serve_reading(job, caller, AT_FDCWD, arguments[0], (int)arguments[1]);
    case SYS_chmod:
        return change_mode(job, caller, AT_FDCWD, arguments[0], arguments[1]);
#endif
    case SYS_openat:
        return serve_reading(job, caller, (int)arguments[0], arguments[1], (int)arguments[2]);
    case SYS_fchmod:
        return change_mode(job, caller, (int)arguments[0], 0, arguments[1]);
    case SYS_fchmodat:
        return change_mode(job, caller, (int)arguments[0], arguments[1], arguments[2]);
    case SYS_utimensat:
        return change_times(job, caller);
    case SYS_bind:
        return own_sockets_bind(caller, job);
    case SYS_connect:
        return own_sockets_connect(caller, job);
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

/* From Linux 6.6 we can be woken on the caller's core, which is quicker than waking another. */
void broker_prepare(int questions)
{
    enum { SET_FLAGS = 4, WAKE_ON_SAME_CORE = 1 }; /* older headers lack them */
    ioctl(questions, SECCOMP_IOW(SET_FLAGS, __u64), WAKE_ON_SAME_CORE);
}

bool broker_take(int questions, Caller *caller)
{
    struct seccomp_notif question = {0};
    if (ioctl(questions, SECCOMP_IOCTL_NOTIF_RECV, &question) != 0)
        return false; /* the caller was interrupted, and will ask again if it lives */
    *caller = (Caller){questions, question.id, (pid_t)question.pid, question.data.nr, {0}};
    memcpy(caller->arguments, question.data.args, sizeof caller->arguments);
    return true;
}

void broker_answer(const Caller *caller, Job *job)
{
    caller_answer(caller, judge(job, caller));
}
