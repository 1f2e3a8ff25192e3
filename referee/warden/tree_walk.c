#include "warden/tree_walk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/memory.h"

static bool walk_item(int folder, const char *name, int depth, TreeVisitor visit, void *context)
{
    struct stat status;
    if (string_equal(name, ".") || string_equal(name, ".."))
        return true;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT;
    if (S_ISDIR(status.st_mode) && depth > 1 && !tree_walk(folder, name, depth - 1, visit, context))
        return false;
    return visit(folder, name, &status, context);
}

bool tree_walk(int parent, const char *top, int depth, TreeVisitor visit, void *context)
{
    int descriptor = openat(parent, top, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!folder) {
        if (descriptor >= 0)
            close(descriptor);
        return false;
    }
    bool is_well = true;
    for (const struct dirent *item = NULL; is_well && (item = readdir(folder));)
        is_well = walk_item(descriptor, item->d_name, depth, visit, context);
    closedir(folder);
    return is_well;
}
