#include "warden/private_shm.h"

#include <sched.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/proc_file.h"

static bool keep_id(const char *map, unsigned id)
{
    char line[32];
    snprintf(line, sizeof line, "%u %u 1", id, id);
    return proc_write(map, line);
}

static bool enter_namespace(uint64_t key)
{
    uid_t user = geteuid();
    gid_t group = getegid();
    if (user == 0)
        return syscall(SYS_unshare, CLONE_NEWNS, 0, 0, 0, 0, key) == 0;
    return syscall(SYS_unshare, CLONE_NEWUSER | CLONE_NEWNS, 0, 0, 0, 0, key) == 0 &&
           proc_write("/proc/self/setgroups", "deny") && keep_id("/proc/self/uid_map", user) &&
           keep_id("/proc/self/gid_map", group);
}

bool private_shm_mount(uint64_t key)
{
    /* The first call keeps the second from reaching the machine's own mounts. */
    return enter_namespace(key) &&
           syscall(SYS_mount, NULL, "/", NULL, MS_REC | MS_SLAVE, NULL, key) == 0 &&
           syscall(SYS_mount, "tmpfs", SHM_FOLDER, "tmpfs", MS_NOSUID | MS_NODEV,
                   "size=16m,nr_inodes=1024", key) == 0;
}

bool private_shm_is_possible(uint64_t key)
{
    pid_t child = fork();
    if (child == 0)
        _exit(private_shm_mount(key) ? 0 : 1);
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}
