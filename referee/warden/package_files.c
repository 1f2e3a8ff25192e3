#include "warden/package_files.h"

#include <dirent.h>
#include <md5.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "os/files.h"
#include "warden/package_records.h"

typedef struct {
    PackageRecords records;
    uid_t owner; /* of the system. What a service's own user keeps is its business. */
    Strings *paths;
} PackageWalk;

/* Under root an engine is not held back by these permissions, so we must be. */
static bool is_public(const PackageWalk *walk, const struct stat *status)
{
    mode_t needed = S_ISDIR(status->st_mode) ? S_IROTH | S_IXOTH : S_IROTH;
    return status->st_uid == walk->owner && (status->st_mode & needed) == needed &&
           !(status->st_mode & S_IWOTH);
}

/* A file that somebody has edited may have been given a password. */
static bool is_as_installed(const PackageWalk *walk, const char *path)
{
    char digest[MD5_DIGEST_STRING_LENGTH];
    const char *recorded = package_records_digest(&walk->records, path);
    return recorded && string_equal(recorded, MD5File(path, digest));
}

static bool add_contents(PackageWalk *walk, const char *path);

static bool add_folder(PackageWalk *walk, const char *path)
{
    Strings *paths = walk->paths;
    size_t count_before = paths->count;
    if (!package_records_reach(&walk->records, path) || !add_contents(walk, path) ||
        paths->count == count_before)
        return false;
    /* One rule in place of many, since each costs time at every launch. */
    while (paths->count > count_before)
        string_replace(&paths->items[--paths->count], NULL);
    strings_add(paths, path);
    return true;
}

/* False when any of it stays closed. A link opens nothing: its target decides. */
static bool add_item(PackageWalk *walk, const char *path, bool is_among_data)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return false;
    if (S_ISLNK(status.st_mode))
        return true;
    if (!is_public(walk, &status))
        return false;
    if (S_ISDIR(status.st_mode))
        return add_folder(walk, path);
    bool is_open = S_ISREG(status.st_mode) && (is_among_data || is_as_installed(walk, path));
    if (is_open)
        strings_add(walk->paths, path);
    return is_open;
}

static bool add_contents(PackageWalk *walk, const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    /* Beside the data that it installs, a package keeps what it works out, such as an index. */
    bool has_data = package_records_has_data_in(&walk->records, path);
    bool is_all_open = true;
    for (const struct dirent *item = NULL; (item = readdir(folder));) {
        if (string_equal(item->d_name, ".") || string_equal(item->d_name, ".."))
            continue;
        char *child = path_join(path, item->d_name);
        is_all_open &= add_item(walk, child, has_data);
        free(child);
    }
    closedir(folder);
    return is_all_open;
}

void package_files_list(const char *root, Strings *paths)
{
    static const char *const TOPS[] = {"/etc", "/var/lib"};
    PackageWalk walk = {.records = package_records_read(root), .paths = paths};
    for (size_t i = 0; i < COUNT_OF(TOPS); i++) {
        char *top = string_format("%s%s", root, TOPS[i]);
        struct stat status;
        if (stat(top, &status) == 0) {
            walk.owner = status.st_uid;
            add_contents(&walk, top);
        }
        free(top);
    }
    package_records_free(&walk.records);
}
