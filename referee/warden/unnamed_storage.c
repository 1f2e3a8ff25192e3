#include "warden/unnamed_storage.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "os/proc_file.h"

/* What the kernel may be keeping for each. */
#define PIPE_BYTES (64 * KIB)
#define SOCKET_BYTES (256 * KIB)
/* A mapping can be a small window on something large. */
#define LEAST_MAPPED_BYTES MIB

static bool is_memory_file(const char *path)
{
    return string_starts_with(path, "/memfd:") || string_starts_with(path, "/dev/zero");
}

static void add_descriptor(UnnamedStorage *storage, const Job *job, int folder, int descriptor)
{
    char name[16];
    snprintf(name, sizeof name, "%d", descriptor);
    struct stat status;
    if (fstatat(folder, name, &status, 0) != 0)
        return;
    UnnamedFile file = {.device = status.st_dev, .inode = status.st_ino};
    if (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)) {
        file.bytes = S_ISFIFO(status.st_mode) ? PIPE_BYTES : SOCKET_BYTES;
    } else if (S_ISREG(status.st_mode) && status.st_nlink == 0) {
        char target[PATH_MAX] = "";
        bool is_too_deep =
            readlinkat(folder, name, target, sizeof target - 1) < 0 && errno == ENAMETOOLONG;
        file.is_on_disk = is_too_deep || job_may_write(job, target);
        if (file.is_on_disk || is_memory_file(target))
            file.bytes = status.st_blocks * S_BLKSIZE;
    }
    if (file.bytes > 0 || file.is_on_disk)
        LIST_ADD(storage, file);
}

bool unnamed_storage_add_open(UnnamedStorage *storage, const Job *job, pid_t pid)
{
    DIR *folder = opendir(proc_path(pid, "fd").text);
    if (!folder)
        return errno != EACCES;
    for (int number = proc_next_number(folder); number >= 0; number = proc_next_number(folder))
        add_descriptor(storage, job, dirfd(folder), number);
    closedir(folder);
    return true;
}

/* START-END PERMISSIONS OFFSET MAJOR:MINOR INODE PATH */
static void add_mapping(UnnamedStorage *storage, const Job *job, char *line)
{
    const char *path = strchr(line, '/');
    if (!path || !string_ends_with(path, " (deleted)"))
        return;
    UnnamedFile file = {.is_on_disk = job_may_write(job, path), .is_estimate = true};
    if (!file.is_on_disk && !is_memory_file(path))
        return;
    char *rest = NULL;
    uint64_t start = strtoull(line, &rest, 16);
    uint64_t end = strtoull(rest + 1, &rest, 16);
    uint64_t offset = strtoull(rest + strlen(" rw-s "), &rest, 16);
    unsigned major_number = (unsigned)strtoul(rest, &rest, 16);
    file.device = makedev(major_number, (unsigned)strtoul(rest + 1, &rest, 16));
    file.inode = strtoull(rest, NULL, 10);
    file.bytes = MAX((int64_t)MIN(offset + (end - start), 1024 * GIB), LEAST_MAPPED_BYTES);
    LIST_ADD(storage, file);
}

void unnamed_storage_add_mapped(UnnamedStorage *storage, const Job *job, pid_t pid)
{
    Text maps = {0};
    proc_read(proc_path(pid, "maps").text, &maps);
    char *rest = maps.data;
    for (char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n"))
        add_mapping(storage, job, line);
    text_free(&maps);
}

/* Of the sightings of one thing, the best comes first: a true size, or the largest estimate. */
static int compare_files(const void *left, const void *right)
{
    const UnnamedFile *a = left;
    const UnnamedFile *b = right;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    if (a->inode != b->inode)
        return a->inode < b->inode ? -1 : 1;
    if (a->is_estimate != b->is_estimate)
        return a->is_estimate ? 1 : -1;
    return (a->bytes < b->bytes) - (a->bytes > b->bytes);
}

UnnamedTotals unnamed_storage_total(UnnamedStorage *storage)
{
    UnnamedTotals totals = {0};
    LIST_SORT(storage, compare_files);
    for (size_t i = 0; i < storage->count; i++) {
        const UnnamedFile *file = &storage->items[i];
        if (i > 0 && file[-1].device == file->device && file[-1].inode == file->inode)
            continue;
        *(file->is_on_disk ? &totals.disk : &totals.memory) += file->bytes;
        totals.files += file->is_on_disk;
    }
    return totals;
}
