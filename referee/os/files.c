#include "os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"
#include "os/pinned_folder.h"

char *path_join(const char *directory, const char *name)
{
    return string_format("%s%s%s", directory, string_ends_with(directory, "/") ? "" : "/", name);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path)
{
    return string_copy_part(path, (size_t)(path_name(path) - path));
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_exists_in(const char *folder, const char *name)
{
    char *path = path_join(folder, name);
    bool exists = path_exists(path);
    free(path);
    return exists;
}

bool path_is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_within(const char *path, const char *directory)
{
    size_t length = strlen(directory);
    return string_starts_with(path, directory) &&
           (path[length] == '\0' || path[length] == '/' || string_ends_with(directory, "/"));
}

bool path_holds(const char *outer, const char *inner)
{
    char *real_outer = realpath(outer, NULL);
    char *real_inner = inner ? realpath(inner, NULL) : NULL;
    bool holds = real_outer && real_inner && path_is_within(real_inner, real_outer);
    free(real_outer);
    free(real_inner);
    return holds;
}

static bool fail_to_read(const char *path, Error *error)
{
    bool is_ours = errno == EMFILE || errno == ENFILE || errno == ENOMEM || errno == EIO;
    error_set(error, is_ours ? STATUS_HOST : STATUS_USAGE, "cannot read %s: %m", path);
    return false;
}

static bool read_to_end(int descriptor, const char *path, size_t limit, Text *contents,
                        Error *error)
{
    char chunk[16384];
    for (size_t total = 0; total <= limit;) {
        ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof chunk));
        if (count <= 0)
            return count == 0 || fail_to_read(path, error);
        text_add_bytes(contents, chunk, (size_t)count);
        total += (size_t)count;
    }
    return fail_usage(error, "%s is over the limit of %s. Check that it is the right file", path,
                      size_label((int64_t)limit).text);
}

bool file_read(const char *path, size_t limit, Text *contents, Error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_to_read(path, error);
    bool done = read_to_end(descriptor, path, limit, contents, error);
    close(descriptor);
    return done;
}

bool write_fully(int descriptor, const char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, bytes, length));
        if (count < 0)
            return false;
        bytes += count;
        length -= (size_t)count;
    }
    return true;
}

static bool may_change(const char *path)
{
    if (pinned_folder_prefix(path) == 0 || !pinned_folder_is_lost())
        return true;
    errno = ESTALE;
    return false;
}

static char *containing_folder(const char *path)
{
    return string_format("%.*s.", (int)(path_name(path) - path), path);
}

/* Some who may pass through a folder may not list it. Its files are closed to those. */
static mode_t mode_for_new(const char *path)
{
    char *parent = containing_folder(path);
    struct stat folder;
    bool is_closed = stat(parent, &folder) == 0 && !(folder.st_mode & (S_IRGRP | S_IROTH)) &&
                     (folder.st_mode & S_IXGRP);
    free(parent);
    return is_closed ? 0600 : 0666;
}

static bool write_file(const char *path, const char *bytes, size_t length, mode_t mode,
                       bool durably)
{
    if (!may_change(path))
        return false;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    if (descriptor < 0)
        return false;
    bool written = write_fully(descriptor, bytes, length) && (!durably || fsync(descriptor) == 0);
    return close(descriptor) == 0 && written;
}

bool file_write(const char *path, const char *bytes, size_t length, Error *error)
{
    return write_file(path, bytes, length, mode_for_new(path), false) ||
           fail_host(error, "cannot write %s: %m", path);
}

bool file_append(const char *path, const char *bytes, size_t length, Error *error)
{
    int flags = O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    int descriptor = may_change(path) ? open(path, flags, mode_for_new(path)) : -1;
    bool is_written = (descriptor >= 0 && write_fully(descriptor, bytes, length)) ||
                      fail_host(error, "cannot write %s: %m", path);
    if (descriptor >= 0)
        close(descriptor);
    return is_written;
}

void path_sync_name(const char *path)
{
    char *parent = containing_folder(path);
    int descriptor = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(parent);
}

static bool replace_file(const char *path, const char *bytes, size_t length, mode_t mode,
                         Error *error)
{
    char *draft = string_format("%s.new", path);
    bool replaced = write_file(draft, bytes, length, mode, true) && rename(draft, path) == 0;
    if (replaced) {
        path_sync_name(path);
    } else {
        error_set(error, STATUS_HOST, "cannot write %s: %m", path);
        unlink(draft);
    }
    free(draft);
    return replaced;
}

bool file_replace(const char *path, const char *bytes, size_t length, Error *error)
{
    return replace_file(path, bytes, length, mode_for_new(path), error);
}

bool file_replace_private(const char *path, const char *bytes, size_t length, Error *error)
{
    return replace_file(path, bytes, length, S_IRUSR | S_IWUSR, error);
}

bool directory_make(const char *path, Error *error)
{
    if (!may_change(path))
        return fail_host(error, "cannot make the folder %s: %m", path);
    if (path_is_directory(path))
        return true;
    /* Even if the pinned folder is moved just now, it is not made anew. */
    char *partial = string_copy(path);
    char *rest = partial + pinned_folder_prefix(path);
    int parent_errno = 0;
    for (char *slash = strchr(rest, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (*partial && mkdir(partial, 0777) != 0 && errno != EEXIST && !parent_errno)
            parent_errno = errno;
        *slash = '/';
    }
    free(partial);
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_directory(path)))
        return true;
    if (errno == ENOENT && parent_errno)
        errno = parent_errno; /* why its parent is missing */
    return fail_host(error, "cannot make the folder %s: %m", path);
}

const char *temporary_directory(void)
{
    const char *given = getenv("TMPDIR");
    return given && given[0] == '/' && path_is_directory(given) ? given : "/tmp";
}

char *directory_make_temporary(Error *error)
{
    const char *parent = temporary_directory();
    char *path = path_join(parent, "referee-XXXXXX");
    if (mkdtemp(path))
        return path;
    error_set(error, STATUS_HOST, "cannot make a folder in %s: %m. Set TMPDIR to another", parent);
    free(path);
    return NULL;
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

bool tree_remove(const char *path)
{
    return may_change(path) &&
           (nftw(path, remove_one, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT);
}

static char own_directory[PATH_MAX];

static void find_own_directory(void)
{
    if (readlink("/proc/self/exe", own_directory, sizeof own_directory - 1) > 0)
        own_directory[path_name(own_directory) - own_directory - 1] = '\0';
}

/* Builds ask for it from several threads at once. */
const char *programs_directory(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_own_directory);
    return own_directory;
}

char *game_engine_path(const char *game_name)
{
    return string_format("%s/%s-engine", programs_directory(), game_name);
}
