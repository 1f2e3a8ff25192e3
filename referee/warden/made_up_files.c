#include "warden/made_up_files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/words.h"
#include "os/files.h"

/* The first line with an id names it. Root owns the system's files, and in a user namespace nobody
 * seems to. */
static void write_users(const Job *job, Text *text)
{
    const char *home = strpbrk(job->scratch.path, ":\n") ? "/" : job->scratch.path;
    text_format(text, "engine:x:%u:%u:engine:%s:/bin/sh\n", job->user, job->user_group, home);
    text_add(text, "root:x:0:0:root:/root:/bin/sh\nnobody:x:65534:65534:nobody:/:/bin/sh\n");
}

/* A program that runs as our user is in our groups, and `groups` fails on one with no name. */
static void write_groups(const Job *job, Text *text)
{
    text_format(text, "engine:x:%u:\nroot:x:0:\nnogroup:x:65534:\n", job->user_group);
    int room = job->user == getuid() ? getgroups(0, NULL) : 0;
    if (room <= 0)
        return;
    gid_t *groups = allocate((size_t)room, sizeof *groups);
    for (int i = 0, count = getgroups(room, groups); i < count; i++)
        text_format(text, "group%u:x:%u:\n", groups[i], groups[i]);
    free(groups);
}

/* getlogin looks this id up among the users. */
static void write_login(const Job *job, Text *text)
{
    text_format(text, "%u", job->user);
}

static const struct {
    const char *paths;
    const char *contents;
    void (*write)(const Job *job, Text *text);
} files[] = {
    {"/etc/passwd", .write = write_users},
    {"/etc/group", .write = write_groups},
    {"/etc/nsswitch.conf", .contents = "passwd: files\ngroup: files\nhosts: files myhostname\n"},
    {"/proc/self/loginuid", .write = write_login},
    {"/proc/self/mounts /proc/mounts /etc/mtab", .contents = "/dev/root / ext4 rw 0 0\n"},
    {"/proc/self/mountinfo", .contents = "1 1 0:1 / / rw - ext4 /dev/root rw\n"},
    {"/proc/self/cgroup", .contents = "0::/\n"},
    {"/proc/self/cpuset", .contents = "/\n"},
};

static int open_sealed(const Text *contents)
{
    int file = memfd_create("made-up", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (file < 0)
        return -1;
    if (write_fully(file, contents->data, contents->length) && lseek(file, 0, SEEK_SET) == 0 &&
        fcntl(file, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) == 0)
        return file;
    close(file);
    return -1;
}

int made_up_file_open(const Job *job, const char *path)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!word_is_among(path, files[i].paths))
            continue;
        Text contents = {0};
        if (files[i].write)
            files[i].write(job, &contents);
        else
            text_add(&contents, files[i].contents);
        int file = open_sealed(&contents);
        text_free(&contents);
        return file;
    }
    return -1;
}
