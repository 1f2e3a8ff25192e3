#include "player/guarded_paths.h"

#include <stdlib.h>

#include "os/files.h"
#include "warden/language_settings.h"
#include "warden/system_paths.h"

/* Like realpath, for a path whose last parts need not exist yet. */
static char *resolve_planned(const char *path)
{
    char *resolved = realpath(path[0] == '/' ? "/" : ".", NULL);
    char *parts = string_copy(path);
    char *rest = parts;
    for (const char *part = strsep(&rest, "/"); part && resolved; part = strsep(&rest, "/")) {
        char *longer = path_join(resolved, part);
        char *real = realpath(longer, NULL);
        if (real) {
            string_replace(&resolved, real);
        } else if (string_equal(part, "..")) {
            char *slash = strrchr(resolved, '/');
            slash[slash == resolved] = '\0';
        } else if (part[0] && !string_equal(part, ".")) {
            string_replace(&resolved, longer);
        }
        free(real);
        free(longer);
    }
    free(parts);
    return resolved;
}

bool guards_check_private(const char *path, const char *role, const Strings *also_readable,
                          Error *error)
{
    Strings readable = {0};
    system_paths_list(&readable);
    language_settings_list_places("", &readable);
    for (size_t i = 0; also_readable && i < also_readable->count; i++) {
        char *extra = realpath(also_readable->items[i], NULL);
        if (extra)
            strings_add_owned(&readable, extra);
    }
    char *resolved = resolve_planned(path);
    const char *holder = resolved ? paths_find_holder(&readable, resolved) : NULL;
    bool is_private = holder == NULL;
    if (holder)
        error_set(error, STATUS_USAGE,
                  "the %s folder %s is beneath %s, which engines may read, so one could copy "
                  "another's work. Use a folder outside %s",
                  role, path, holder, holder);
    free(resolved);
    strings_free(&readable);
    return is_private;
}

bool guarded_paths_check(const GuardedPaths *paths, Error *error)
{
    for (size_t i = 0; i < paths->classes.count; i++)
        if (!guards_check_private(paths->classes.items[i], "class", paths->readable, error))
            return false;
    return (!paths->results ||
            guards_check_private(paths->results, "results", paths->readable, error)) &&
           guards_check_private(temporary_directory(), "$TMPDIR", paths->readable, error);
}

char *nearest_existing_folder(const char *path)
{
    char *folder = resolve_planned(path);
    while (folder && !path_is_directory(folder)) {
        char *slash = strrchr(folder, '/');
        slash[slash == folder] = '\0';
    }
    return folder;
}

const char *folder_that_holds(const Words *folders, const char *path)
{
    for (size_t i = 0; i < folders->count; i++)
        if (path_holds(folders->items[i], path))
            return folders->items[i];
    return NULL;
}
