#include "os/pinned_folder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"

static char *given_path, *real_path;
static struct stat pinned;

bool pinned_folder_set(const char *path, Error *error)
{
    pinned_folder_clear();
    real_path = stat(path, &pinned) == 0 ? realpath(path, NULL) : NULL;
    if (!real_path)
        return fail_host(error, "cannot open %s: %m", path);
    given_path = string_copy(path);
    return true;
}

void pinned_folder_clear(void)
{
    string_replace(&given_path, NULL);
    string_replace(&real_path, NULL);
}

bool pinned_folder_is_lost(void)
{
    struct stat now;
    return real_path && (stat(real_path, &now) != 0 || now.st_ino != pinned.st_ino ||
                         now.st_dev != pinned.st_dev);
}

static size_t prefix_length(const char *path, const char *folder)
{
    if (!folder || !string_starts_with(path, folder))
        return 0;
    size_t length = strlen(folder);
    if (path[length] == '/')
        return length + 1;
    return path[length] == '\0' || string_ends_with(folder, "/") ? length : 0;
}

size_t pinned_folder_prefix(const char *path)
{
    size_t length = prefix_length(path, real_path);
    return length > 0 ? length : prefix_length(path, given_path);
}
