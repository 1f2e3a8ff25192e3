#include "submission/disk_tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/files.h"
#include "submission/file_name.h"
#include "submission/generated.h"
#include "tournament/folder_paths.h"

enum {
    WRITTEN_AT_SECONDS = 1000000000,
    MAX_WALK_DEPTH = 2 * MAX_FOLDER_DEPTH, /* a class has folders above its submissions */
};

typedef struct {
    Files *files;
    size_t room;
    bool keeps_all;
    bool shortens_packages;
    struct stat skipped;
    int host_errno;
} Walk;

static bool is_host_errno(int number)
{
    return number == EMFILE || number == ENFILE || number == ENOMEM || number == EIO;
}

File file_from_status(const char *path, const struct stat *status)
{
    mode_t mode = status->st_mode;
    return (File){
        .path = string_copy(path),
        .kind = S_ISREG(mode)   ? FILE_REGULAR
                : S_ISDIR(mode) ? FILE_FOLDER
                : S_ISLNK(mode) ? FILE_LINK
                                : FILE_SPECIAL,
        .size = S_ISREG(mode) ? status->st_size : 0,
        .inode = status->st_ino,
        .modified = (Nanos)((uint64_t)status->st_mtim.tv_sec * SECOND + status->st_mtim.tv_nsec),
        .changed = (Nanos)((uint64_t)status->st_ctim.tv_sec * SECOND + status->st_ctim.tv_nsec),
    };
}

static bool holds(int folder, const char *name)
{
    return faccessat(folder, name, F_OK, AT_SYMLINK_NOFOLLOW) == 0;
}

static bool is_results(const Walk *walk, int folder, const struct stat *status)
{
    return (status->st_ino == walk->skipped.st_ino && status->st_dev == walk->skipped.st_dev) ||
           (holds(folder, TOURNAMENT_FILE) && holds(folder, LOG_FILE));
}

static bool walk_folder(Walk *walk, int folder, const char *prefix);

/* A few dozen whole node_modules would fill the listing of any class. */
static bool walk_subfolder(Walk *walk, int folder, const char *path)
{
    char *inside = path_join(path, "");
    bool is_packages = walk->shortens_packages && package_folder_length(inside) == strlen(path);
    free(inside);
    if (!is_packages || walk->room <= MAX_SUBMISSION_FILES)
        return walk_folder(walk, folder, path);
    size_t room = walk->room;
    size_t start = walk->files->count;
    walk->room = MAX_SUBMISSION_FILES + 1;
    bool is_plain = walk_folder(walk, folder, path);
    if (walk->room == 0) {
        files_truncate(walk->files, start);
        LIST_ADD(walk->files, file_for_overfull_folder(path, strlen(path)));
        walk->room = MAX_SUBMISSION_FILES;
    }
    walk->room = room - (MAX_SUBMISSION_FILES + 1 - walk->room);
    return is_plain;
}

/* False for a tournament folder, and for a folder that holds one. */
static bool walk_child(Walk *walk, int parent, const char *path)
{
    const char *name = path_name(path);
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        if (is_host_errno(errno))
            walk->host_errno = errno;
        else if (errno != ENOENT)
            LIST_ADD(walk->files, (File){.path = string_copy(path), .kind = FILE_UNREADABLE});
        return true;
    }
    File file = file_from_status(path, &status);
    bool is_listed = true;
    if (file.kind == FILE_LINK) {
        char target[PATH_MAX];
        ssize_t length = readlinkat(parent, name, target, sizeof target);
        text_add_bytes(&file.bytes, target, length > 0 ? (size_t)length : 0);
    } else if (file.kind == FILE_FOLDER) {
        int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (folder < 0 && is_host_errno(errno))
            walk->host_errno = errno;
        if (folder < 0 || file_name_depth(path) > MAX_WALK_DEPTH)
            file.kind = FILE_UNREADABLE;
        else
            is_listed = (walk->keeps_all || !is_results(walk, folder, &status)) &&
                        walk_subfolder(walk, folder, path);
        if (folder >= 0)
            close(folder);
    }
    walk->room -= file.kind != FILE_FOLDER && walk->room > 0;
    if (is_listed)
        LIST_ADD(walk->files, file);
    else
        file_free(&file);
    return is_listed;
}

static bool walk_folder(Walk *walk, int folder, const char *prefix)
{
    struct dirent **children = NULL;
    int count = scandirat(folder, ".", &children, NULL, NULL);
    if (count < 0 && is_host_errno(errno))
        walk->host_errno = errno;
    bool is_plain = true;
    for (int i = 0; i < count; i++) {
        const char *name = children[i]->d_name;
        if (walk->room > 0 && !word_is_among(name, ". ..") &&
            (walk->keeps_all || !file_name_is_ignored(name))) {
            char *path = *prefix ? path_join(prefix, name) : string_copy(name);
            is_plain &= walk_child(walk, folder, path);
            free(path);
        }
        free(children[i]);
    }
    free(children);
    return is_plain;
}

static bool walk_from(const char *root, Walk walk, Error *error)
{
    int folder = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        error_set(error, is_host_errno(errno) ? STATUS_HOST : STATUS_USAGE, "cannot read %s: %m",
                  root);
        return false;
    }
    walk_folder(&walk, folder, "");
    close(folder);
    files_sort(walk.files);
    errno = walk.host_errno;
    return !walk.host_errno || fail_host(error, "cannot read %s: %m", root);
}

static Walk walk_for_listing(const char *skipped, size_t most, Files *files)
{
    Walk walk = {.files = files, .room = most + (most < SIZE_MAX)};
    if (skipped && stat(skipped, &walk.skipped) != 0)
        walk.skipped = (struct stat){0};
    return walk;
}

bool disk_tree_list(const char *root, const char *skipped, size_t most, Files *files, Error *error)
{
    return walk_from(root, walk_for_listing(skipped, most, files), error);
}

bool disk_tree_list_handed_in(const char *root, const char *skipped, size_t most, Files *files,
                              Error *error)
{
    Walk walk = walk_for_listing(skipped, most, files);
    walk.shortens_packages = true;
    return walk_from(root, walk, error);
}

static bool is_as_listed(int descriptor, const File *listed)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    File now = file_from_status(NULL, &status);
    return now.kind == FILE_REGULAR && now.inode == listed->inode && now.size == listed->size &&
           now.changed == listed->changed;
}

static ReadResult read_open_file(int descriptor, const File *file, Text *bytes)
{
    if (!is_as_listed(descriptor, file))
        return READ_CHANGED;
    char chunk[65536];
    while ((int64_t)bytes->length < file->size) {
        ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof chunk));
        if (count <= 0)
            return count == 0 ? READ_CHANGED : READ_HOST_FAILED;
        text_add_bytes(bytes, chunk, (size_t)count);
    }
    return is_as_listed(descriptor, file) ? READ_DONE : READ_CHANGED;
}

ReadResult disk_tree_read(const char *root, const File *file, Text *bytes, Error *error)
{
    char *path = path_join(root, file->path);
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    ReadResult result = descriptor >= 0        ? read_open_file(descriptor, file, bytes)
                        : is_host_errno(errno) ? READ_HOST_FAILED
                        : errno == ENOENT || errno == ENOTDIR || errno == ELOOP ? READ_CHANGED
                                                                                : READ_DENIED;
    if (result == READ_CHANGED)
        error_set(error, STATUS_HOST, "%s changed while it was being read. Try again", path);
    else if (result != READ_DONE)
        error_set(error, result == READ_DENIED ? STATUS_USAGE : STATUS_HOST, "cannot read %s: %m",
                  path);
    if (descriptor >= 0)
        close(descriptor);
    free(path);
    return result;
}

bool disk_tree_load(const char *root, Files *files, Error *error)
{
    Files listed = {0};
    bool loaded =
        walk_from(root, (Walk){.files = &listed, .room = SIZE_MAX, .keeps_all = true}, error);
    for (size_t i = 0; loaded && i < listed.count; i++) {
        File *file = &listed.items[i];
        if (file->kind != FILE_REGULAR)
            continue;
        loaded = disk_tree_read(root, file, &file->bytes, error) == READ_DONE;
        LIST_ADD(files, *file);
        *file = (File){0};
    }
    files_free(&listed);
    return loaded;
}

static bool write_new_file(const char *path, const Text *bytes, mode_t mode)
{
    static const struct timespec times[2] = {{WRITTEN_AT_SECONDS, 0}, {WRITTEN_AT_SECONDS, 0}};
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode);
    if (descriptor < 0)
        return false;
    bool written = write_fully(descriptor, text_string(bytes), bytes->length) &&
                   futimens(descriptor, times) == 0;
    return close(descriptor) == 0 && written;
}

bool disk_tree_write(const char *root, const File *file, mode_t mode, Error *error)
{
    char *path = path_join(root, file->path);
    char *folder = string_copy_part(path, (size_t)(path_name(path) - path - 1));
    bool written = directory_make(folder, error) && (write_new_file(path, &file->bytes, mode) ||
                                                     fail_host(error, "cannot write %s: %m", path));
    free(folder);
    free(path);
    return written;
}

bool disk_tree_is_as_written(const File *listed)
{
    return listed->modified == WRITTEN_AT_SECONDS * SECOND;
}
