#include "submission/overlay.h"

#include <stdlib.h>

#include "os/files.h"
#include "submission/file_name.h"
#include "submission/source_scan.h"

/* Whether a file or a folder has this path, or a file stands in the way to it. */
static bool is_taken(const Files *files, size_t count, const char *path)
{
    for (size_t i = 0; i < count; i++)
        if (path_is_within(files->items[i].path, path) ||
            path_is_within(path, files->items[i].path))
            return true;
    return false;
}

void files_add_where_free(Files *files, Files *more)
{
    size_t count = files->count;
    for (size_t i = 0; i < more->count; i++) {
        if (is_taken(files, count, more->items[i].path))
            continue;
        LIST_ADD(files, more->items[i]);
        more->items[i] = (File){0};
    }
    files_free(more);
    files_sort(files);
}

static void move_beneath(Files *files, const char *folder)
{
    for (size_t i = 0; i < files->count; i++) {
        char *path = string_format("%s%s", folder, files->items[i].path);
        free(files->items[i].path);
        files->items[i].path = path;
    }
}

/* The deepest folder that holds all the source files. */
static char *source_folder(const Files *files)
{
    char *folder = NULL;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path;
        if (!file_name_language(path))
            continue;
        if (!folder)
            folder = path_folder(path);
        folder_widen_to(folder, path);
    }
    return folder ? folder : string_copy("");
}

/* Whether the student has, in this folder, a file or a folder that is at the top of the course's.
 */
static bool shares_a_name(const Files *own, const char *folder, const Files *course)
{
    bool shares = false;
    for (size_t i = 0; i < course->count && !shares; i++) {
        const char *name = course->items[i].path;
        char *path = string_format("%s%.*s", folder, (int)strcspn(name, "/"), name);
        shares =
            (strchr(name, '/') || !file_name_is_document(name)) && is_taken(own, own->count, path);
        free(path);
    }
    return shares;
}

/* NULL when no folder on the way down to `deepest` shares a name with the course's files. */
static char *find_shared_folder(const Files *own, const char *deepest, const Files *course)
{
    for (size_t length = 0;; length += strcspn(deepest + length, "/") + 1) {
        char *folder = string_copy_part(deepest, length);
        if (shares_a_name(own, folder, course))
            return folder;
        free(folder);
        if (!deepest[length])
            return NULL;
    }
}

/* A student who hands in only `src/` loses that folder. Their copy of the driver shows it. */
static char *find_lost_folder(const Files *own, const Files *course)
{
    for (size_t i = 0; i < course->count; i++) {
        const File *driver = &course->items[i];
        const char *language = file_name_language(driver->path);
        if (!language || !source_has_entry_point(text_string(&driver->bytes), language))
            continue;
        for (const char *rest = driver->path; (rest = strchr(rest, '/'));)
            if (files_find(own, ++rest))
                return string_copy_part(driver->path, (size_t)(rest - driver->path));
    }
    return NULL;
}

void files_lay_over(Files *own, Files *course, Strings *course_paths)
{
    char *deepest = source_folder(own);
    char *shared = find_shared_folder(own, deepest, course);
    char *lost = shared ? NULL : find_lost_folder(own, course);
    if (lost)
        move_beneath(own, lost);
    else
        move_beneath(course, shared ? shared : deepest);
    for (size_t i = 0; i < course->count; i++)
        strings_add(course_paths, course->items[i].path);
    files_add_where_free(course, own);
    *own = *course;
    *course = (Files){0};
    free(lost);
    free(shared);
    free(deepest);
}
