#include "warden/public_files.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "os/files.h"

typedef struct {
    FileTest test;
    uid_t owner; /* of the top. What a service's own user keeps beneath it is its business. */
    Strings *paths;
} PublicWalk;

/* Under root an engine is not held back by these permissions, so we must be. */
static bool is_public(const PublicWalk *walk, const struct stat *status)
{
    mode_t needed = S_ISDIR(status->st_mode) ? S_IROTH | S_IXOTH : S_IROTH;
    return status->st_uid == walk->owner && (status->st_mode & needed) == needed &&
           !(status->st_mode & S_IWOTH);
}

static bool add_contents(const PublicWalk *walk, const char *path);

static bool add_folder(const PublicWalk *walk, const char *path)
{
    Strings *paths = walk->paths;
    size_t count_before = paths->count;
    if (!add_contents(walk, path) || paths->count == count_before)
        return false;
    /* One rule in place of many, since each costs time at every launch. */
    while (paths->count > count_before)
        string_replace(&paths->items[--paths->count], NULL);
    strings_add(paths, path);
    return true;
}

/* False when any of it stays closed. A link opens nothing: its target decides. */
static bool add_item(const PublicWalk *walk, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return false;
    if (S_ISLNK(status.st_mode))
        return true;
    bool is_folder = S_ISDIR(status.st_mode);
    if (!is_public(walk, &status) || !(is_folder || S_ISREG(status.st_mode)) ||
        !walk->test.passes(walk->test.records, path, is_folder))
        return false;
    if (is_folder)
        return add_folder(walk, path);
    strings_add(walk->paths, path);
    return true;
}

static bool add_contents(const PublicWalk *walk, const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    bool is_all_open = true;
    for (const struct dirent *item = NULL; (item = readdir(folder));) {
        if (string_equal(item->d_name, ".") || string_equal(item->d_name, ".."))
            continue;
        char *child = path_join(path, item->d_name);
        is_all_open &= add_item(walk, child);
        free(child);
    }
    closedir(folder);
    return is_all_open;
}

void public_files_list(const char *top, FileTest test, Strings *paths)
{
    struct stat status;
    if (stat(top, &status) == 0)
        add_item(&(PublicWalk){test, status.st_uid, paths}, top);
}

void public_files_list_beneath(const char *top, FileTest test, Strings *paths)
{
    struct stat status;
    if (stat(top, &status) == 0)
        add_contents(&(PublicWalk){test, status.st_uid, paths}, top);
}
