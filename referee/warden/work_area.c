#include "warden/work_area.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"
#include "os/files.h"
#include "os/untrusted_tree.h"

bool work_area_open(WorkArea *area, const char *path)
{
    area->descriptor = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    area->path = area->descriptor < 0 ? NULL : realpath(path, NULL);
    if (!area->path && area->descriptor >= 0)
        close(area->descriptor);
    return area->path != NULL;
}

bool work_area_make(WorkArea *area)
{
    Error error;
    char *path = directory_make_temporary(&error);
    bool made = path && work_area_open(area, path);
    if (path && !made)
        rmdir(path);
    free(path);
    return made;
}

void work_area_close(WorkArea *area)
{
    if (area->path)
        close(area->descriptor);
    string_replace(&area->path, NULL);
}

void work_area_remove(WorkArea *area)
{
    if (area->path)
        untrusted_tree_remove(area->path);
    work_area_close(area);
}

bool work_area_exists(const WorkArea *area)
{
    struct stat status;
    return area->path && fstat(area->descriptor, &status) == 0 && status.st_nlink > 0;
}

bool work_area_holds(const WorkArea *area, const char *path)
{
    return area->path && path_is_within(path, area->path) && !string_equal(path, area->path);
}

bool work_area_disk_is_full(const WorkArea *area)
{
    struct statvfs disk;
    if (!area->path || fstatvfs(area->descriptor, &disk) != 0)
        return false;
    return (disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < MIB) ||
           (disk.f_files > 0 && disk.f_favail == 0);
}
