#include "intake/outer_folder.h"

#include <stdlib.h>
#include <string.h>

#include "intake/submission_name.h"
#include "submission/file_name.h"
#include "submission/source_scan.h"

enum { MAX_OUTER_FOLDERS = 4, MAX_NAMES_WEIGHED = 40 };

bool is_skipped_name(const char *name, bool may_be_work)
{
    const char *extension = file_name_extension(name);
    if (name[0] == '.' || word_is_among(extension, "part partial crdownload download filepart tmp"))
        return true;
    return !may_be_work &&
           (file_name_is_document(name) || word_is_among(extension, "yml yaml json xml log"));
}

/* What is directly beneath a folder. */
typedef struct {
    Strings names;   /* the first few */
    Strings engines; /* those of them that were read, and speak the protocol */
    size_t loose_files, project_names;
    bool has_course_names;
    bool has_modules; /* one of its files names another */
} Level;

static bool belongs_to_one_project(const char *name)
{
    char *stem = file_name_stem(name);
    bool belongs = word_is_among(stem, "main run Makefile src source lib include test tests bin "
                                       "build out target __init__ __main__");
    free(stem);
    return belongs;
}

static void count_name(Level *level, const char *name, bool is_folder, const File *file)
{
    if (level->names.count < MAX_NAMES_WEIGHED && !strings_contain(&level->names, name)) {
        strings_add(&level->names, name);
        level->loose_files += !is_folder && !file_name_is_archive(name);
        level->project_names += belongs_to_one_project(name);
    }
    if (level->engines.count < 2 && !strings_contain(&level->engines, name) &&
        (file_name_is_archive(name) || strstr(text_string(&file->bytes), "ready")))
        strings_add(&level->engines, name);
}

static bool names_a_sibling(const Level *level, const char *name, const File *file)
{
    bool found = false;
    for (size_t i = 0; i < level->names.count && !found; i++) {
        char *stem = file_name_stem(level->names.items[i]);
        found = !string_equal(level->names.items[i], name) &&
                source_has_word(text_string(&file->bytes), stem);
        free(stem);
    }
    return found;
}

static Level look_beneath(const Files *listing, const char *prefix)
{
    Level level = {0};
    for (size_t i = 0; i < listing->count && !level.has_course_names; i++) {
        const File *file = &listing->items[i];
        if (file->kind == FILE_OUTSIDE || !string_starts_with(file->path, prefix) ||
            file_name_is_ignored(file->path))
            continue;
        const char *rest = file->path + strlen(prefix);
        char *name = string_copy_part(rest, strcspn(rest, "/"));
        bool is_folder = file->kind == FILE_FOLDER || strchr(rest, '/');
        bool is_course_name = path_is_from_course_system(rest);
        if (*name && !is_skipped_name(name, is_folder || is_course_name)) {
            level.has_course_names = is_course_name;
            count_name(&level, name, is_folder, file);
        }
        free(name);
    }
    for (size_t i = 0; level.engines.count == 1 && !level.has_modules && i < listing->count; i++) {
        const File *file = &listing->items[i];
        if (file->bytes.length > 0 && string_starts_with(file->path, prefix))
            level.has_modules = names_a_sibling(&level, file->path + strlen(prefix), file);
    }
    return level;
}

/* One student who is called `test` must not make a project of the whole class. */
static bool is_project(const Level *level)
{
    return level->project_names > 0 && level->project_names * 5 >= level->names.count &&
           !(level->loose_files == 0 && level->project_names * 2 < level->names.count);
}

static bool is_class(const Level *level, bool is_expected)
{
    if (level->has_course_names)
        return true;
    if (level->names.count == 0 || is_project(level))
        return false;
    if (level->names.count == 1)
        return is_expected && level->loose_files == 0;
    return level->loose_files == 0 || level->engines.count > 1 ||
           (is_expected && !level->has_modules);
}

char *find_outer_folder(const Files *listing, bool is_archive)
{
    char *outer = string_copy("");
    Text prefix = {0};
    bool goes_on = true;
    for (int depth = 0; goes_on && depth <= MAX_OUTER_FOLDERS; depth++) {
        Level level = look_beneath(listing, text_string(&prefix));
        if (is_class(&level, is_archive && depth == 1))
            string_replace(&outer, text_string(&prefix));
        goes_on = level.names.count == 1 && !level.has_course_names && !is_project(&level);
        if (goes_on)
            text_format(&prefix, "%s/", level.names.items[0]);
        strings_free(&level.names);
        strings_free(&level.engines);
    }
    text_free(&prefix);
    return outer;
}

bool is_worth_sampling(const File *file, int64_t *room)
{
    bool is_worth = file->kind == FILE_REGULAR && file->size >= 0 && file->size <= *room &&
                    (file_name_language(file->path) || !*file_name_extension(file->path)) &&
                    !file_name_is_ignored(file->path);
    *room -= is_worth ? file->size : 0;
    return is_worth;
}

bool has_lone_folder(const Files *listing)
{
    Level level = look_beneath(listing, "");
    bool is_lone = level.names.count == 1 && !level.has_course_names;
    strings_free(&level.names);
    strings_free(&level.engines);
    return is_lone;
}
