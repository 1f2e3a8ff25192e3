#include "warden/caller.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/proc_file.h"

ssize_t caller_read(const Caller *caller, uint64_t address, void *bytes, size_t length)
{
    int memory = open(proc_path(caller->thread, "mem").text, O_RDONLY | O_CLOEXEC);
    if (memory < 0)
        return -1;
    ssize_t count = pread(memory, bytes, length, (off_t)address);
    close(memory);
    return count;
}

static ProcPath link_to_descriptor(const Caller *caller, int descriptor)
{
    char name[32] = "cwd";
    if (descriptor != AT_FDCWD)
        snprintf(name, sizeof name, "fd/%d", descriptor);
    return proc_path(caller->thread, name);
}

char *caller_read_short_path(const Caller *caller, int base, uint64_t address)
{
    enum { ROOM = 128 };
    char path[ROOM];
    ssize_t length = caller_read(caller, address, path, ROOM);
    if (length <= 0 || !memchr(path, '\0', (size_t)length) || !path[0])
        return NULL;
    if (path[0] == '/')
        return string_copy(path);
    char folder[ROOM] = "";
    length = readlink(link_to_descriptor(caller, base).text, folder, ROOM);
    if (length <= 0 || length == ROOM)
        return NULL;
    return string_format("%s/%s", string_equal(folder, "/") ? "" : folder, path);
}

static int open_descriptor_of(const Caller *caller, int descriptor)
{
    return open(link_to_descriptor(caller, descriptor).text, O_PATH | O_CLOEXEC);
}

static int open_target(const Caller *caller, Target target)
{
    static const char BY_DESCRIPTOR[] = "/proc/self/fd/";
    const char *path = target.path;
    if (!path)
        return open_descriptor_of(caller, target.base);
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

int caller_open_if_writable(const Caller *caller, const Job *job, Target target)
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

static int add_descriptor(const Caller *caller, int descriptor, int number, int flags, unsigned how)
{
    struct seccomp_notif_addfd gift = {.id = caller->question,
                                       .flags = how,
                                       .srcfd = (uint32_t)descriptor,
                                       .newfd = (uint32_t)number,
                                       .newfd_flags = (uint32_t)flags & O_CLOEXEC};
    return ioctl(caller->questions, SECCOMP_IOCTL_NOTIF_ADDFD, &gift);
}

bool caller_replace_descriptor(const Caller *caller, int number, int descriptor, int flags)
{
    return add_descriptor(caller, descriptor, number, flags, SECCOMP_ADDFD_FLAG_SETFD) >= 0;
}

int caller_return_descriptor(const Caller *caller, int descriptor, int flags)
{
    enum { AND_ANSWER = 2 }; /* SECCOMP_ADDFD_FLAG_SEND, which older headers lack */
    if (add_descriptor(caller, descriptor, 0, flags, AND_ANSWER) >= 0)
        return ALREADY_ANSWERED;
    /* Before Linux 5.14 it takes two steps. A signal between them leaves a spare descriptor. */
    int number = errno == EINVAL ? add_descriptor(caller, descriptor, 0, flags, 0) : -1;
    if (number < 0)
        return GO_AHEAD;
    struct seccomp_notif_resp response = {.id = caller->question, .val = number};
    ioctl(caller->questions, SECCOMP_IOCTL_NOTIF_SEND, &response);
    return ALREADY_ANSWERED;
}

void caller_answer(const Caller *caller, int answer)
{
    struct seccomp_notif_resp response = {.id = caller->question};
    if (answer == GO_AHEAD)
        response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else
        response.error = -answer;
    if (answer != ALREADY_ANSWERED)
        ioctl(caller->questions, SECCOMP_IOCTL_NOTIF_SEND, &response);
}
