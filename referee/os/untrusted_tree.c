#include "os/untrusted_tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/proc_file.h"

enum { DEEPEST = 64 };

/* Unlocks the folder if need be: the very one that we found, whatever its name leads to by now. */
static DIR *open_folder(int parent, const char *name)
{
    int flags = O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
    int place = openat(parent, name, O_PATH | flags);
    if (place < 0)
        return NULL;
    int descriptor = openat(place, ".", O_RDONLY | flags);
    if (descriptor < 0 && errno == EACCES && chmod(proc_descriptor_path(place).text, S_IRWXU) == 0)
        descriptor = openat(place, ".", O_RDONLY | flags);
    close(place);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!folder && descriptor >= 0)
        close(descriptor);
    return folder;
}

static const char *next_name(DIR *folder)
{
    for (const struct dirent *item = readdir(folder); item; item = readdir(folder))
        if (strcmp(item->d_name, ".") != 0 && strcmp(item->d_name, "..") != 0)
            return item->d_name;
    return NULL;
}

static void measure(int parent, const char *name, int depth, int64_t most_files, DiskUse *use)
{
    use->too_deep |= depth > DEEPEST;
    DIR *folder = use->too_deep ? NULL : open_folder(parent, name);
    if (!folder)
        return;
    for (const char *item = NULL; use->files <= most_files && (item = next_name(folder));) {
        struct stat status;
        if (fstatat(dirfd(folder), item, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        use->files++;
        use->bytes += MAX(status.st_size, status.st_blocks * S_BLKSIZE);
        if (S_ISDIR(status.st_mode))
            measure(dirfd(folder), item, depth + 1, most_files, use);
    }
    closedir(folder);
}

void untrusted_tree_measure(int folder, int64_t most_files, DiskUse *use)
{
    measure(folder, ".", 0, most_files, use);
}

typedef struct {
    int top;
    bool has_removed, has_left;
} Sweep;

/* A folder too deep to visit moves to the top, where the next sweep finds it. */
static bool hoist(int parent, const char *name, int top)
{
    static unsigned long hoisted;
    char new_name[48];
    snprintf(new_name, sizeof new_name, "deep-%d-%lu", getpid(), hoisted++);
    fchmodat(parent, name, S_IRWXU, AT_SYMLINK_NOFOLLOW);
    return renameat(parent, name, top, new_name) == 0 || errno == ENOTEMPTY || errno == ENOTDIR;
}

static void sweep_folder(int parent, const char *name, int depth, Sweep *sweep)
{
    DIR *folder = open_folder(parent, name);
    if (!folder) {
        sweep->has_left = true;
        return;
    }
    int here = dirfd(folder);
    if (depth > 0)
        fchmod(here, S_IRWXU);
    for (const char *item = next_name(folder); item; item = next_name(folder)) {
        bool removed = unlinkat(here, item, 0) == 0;
        if (!removed && errno == EISDIR && depth == DEEPEST) {
            removed = hoist(here, item, sweep->top);
            sweep->has_left = true;
        } else if (!removed && errno == EISDIR) {
            sweep_folder(here, item, depth + 1, sweep);
            removed = unlinkat(here, item, AT_REMOVEDIR) == 0;
        }
        sweep->has_removed |= removed;
        sweep->has_left |= !removed;
    }
    closedir(folder);
}

bool untrusted_tree_empty(int folder)
{
    /* A program that is still running could keep us here for ever. */
    enum { MOST_SWEEPS = 10000 };
    for (int count = 0; count < MOST_SWEEPS; count++) {
        Sweep sweep = {.top = folder};
        sweep_folder(folder, ".", 0, &sweep);
        if (!sweep.has_left || !sweep.has_removed)
            return !sweep.has_left;
    }
    return false;
}

static bool remove_at(int parent, const char *name)
{
    DIR *folder = open_folder(parent, name);
    if (!folder)
        return errno == ENOENT;
    untrusted_tree_empty(dirfd(folder));
    closedir(folder);
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool untrusted_tree_remove(const char *path)
{
    return remove_at(AT_FDCWD, path);
}

/* Nothing else is running by now, so a name stays what it was. */
static void reclaim(int parent, const char *name, int depth)
{
    DIR *folder = open_folder(parent, name);
    if (!folder)
        return;
    int here = dirfd(folder);
    for (const char *item = next_name(folder); item; item = next_name(folder)) {
        struct stat status;
        if (fstatat(here, item, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (status.st_uid != geteuid() &&
            fchownat(here, item, geteuid(), getegid(), AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        bool is_folder = S_ISDIR(status.st_mode);
        mode_t mode = (status.st_mode & 0755) | (is_folder ? S_IRWXU : S_IRUSR);
        if (!S_ISLNK(status.st_mode) && mode != (status.st_mode & ALLPERMS))
            fchmodat(here, item, mode, 0);
        if (is_folder && depth == DEEPEST)
            remove_at(here, item);
        else if (S_ISFIFO(status.st_mode))
            unlinkat(here, item, 0); /* whoever opened it next would wait for ever */
        else if (is_folder)
            reclaim(here, item, depth + 1);
    }
    closedir(folder);
}

void untrusted_tree_reclaim(int folder)
{
    reclaim(folder, ".", 0);
}
