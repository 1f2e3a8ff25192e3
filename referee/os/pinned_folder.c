#include "os/pinned_folder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"

static char *pinned_path;
static struct stat pinned;

bool pinned_folder_set(const char *path, Error *error)
{
    pinned_folder_clear();
    pinned_path = stat(path, &pinned) == 0 ? realpath(path, NULL) : NULL;
    return pinned_path || fail_host(error, "cannot open %s: %m", path);
}

void pinned_folder_clear(void)
{
    free(pinned_path);
    pinned_path = NULL;
}

bool pinned_folder_is_lost(void)
{
    struct stat now;
    return pinned_path && (stat(pinned_path, &now) != 0 || now.st_ino != pinned.st_ino ||
                           now.st_dev != pinned.st_dev);
}

size_t pinned_folder_prefix(const char *path)
{
    if (!pinned_path || !string_starts_with(path, pinned_path))
        return 0;
    size_t length = strlen(pinned_path);
    if (path[length] == '\0')
        return length;
    return path[length] == '/' ? length + 1 : 0;
}
