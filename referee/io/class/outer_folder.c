#include "io/class/outer_folder.h"

#include <stdlib.h>
#include <string.h>

#include "io/class/file_name.h"
#include "io/class/submission_name.h"

enum { MAX_OUTER_FOLDERS = 4 };

static bool is_from_course_system(const char *name)
{
    SubmissionName parsed = submission_name_parse(name);
    bool is_known = parsed.system != SYSTEM_NONE;
    submission_name_free(&parsed);
    return is_known;
}

bool is_passed_over(const char *name, bool is_folder)
{
    const char *extension = file_name_extension(name);
    if (name[0] == '.' || word_is_among(extension, "part partial crdownload download filepart tmp"))
        return true;
    return !is_folder && !is_from_course_system(name) &&
           (file_name_is_document(name) || word_is_among(extension, "yml yaml json xml log"));
}

/* What is directly beneath a folder. */
typedef struct {
    char *first;
    bool has_several, has_loose_file, has_course_names, has_project_names;
} Level;

static bool belongs_to_one_project(const char *name)
{
    char *stem = file_name_stem(name);
    bool belongs = word_is_among(stem, "main run Makefile src source lib include test tests bin "
                                       "build out target __init__ __main__");
    free(stem);
    return belongs;
}

static Level look_beneath(const Files *listing, const char *prefix)
{
    Level level = {0};
    for (size_t i = 0; i < listing->count; i++) {
        const File *file = &listing->items[i];
        if (file->kind == FILE_OUTSIDE || !string_starts_with(file->path, prefix) ||
            file_name_is_clutter(file->path))
            continue;
        const char *rest = file->path + strlen(prefix);
        char *name = string_copy_part(rest, strcspn(rest, "/"));
        bool is_folder = file->kind == FILE_FOLDER || strchr(rest, '/');
        if (*name && !is_passed_over(name, is_folder)) {
            if (!level.first)
                level.first = string_copy(name);
            level.has_several |= !string_equal(level.first, name);
            level.has_loose_file |= !is_folder && !file_name_is_archive(name);
            level.has_course_names |= is_from_course_system(name);
            level.has_project_names |= belongs_to_one_project(name);
        }
        free(name);
    }
    return level;
}

char *find_outer_folder(const Files *listing, bool is_archive)
{
    char *outer = string_copy("");
    Text prefix = {0};
    for (int depth = 0; depth <= MAX_OUTER_FOLDERS; depth++) {
        Level level = look_beneath(listing, text_string(&prefix));
        bool is_expected = is_archive && depth == 1;
        bool may_be_class = level.first && !level.has_project_names &&
                            (is_expected || (level.has_several && !level.has_loose_file));
        if (level.has_course_names || may_be_class)
            string_replace(&outer, text_string(&prefix));
        bool goes_on = level.first && !level.has_several && !level.has_course_names &&
                       !level.has_project_names;
        if (goes_on)
            text_format(&prefix, "%s/", level.first);
        free(level.first);
        if (!goes_on)
            break;
    }
    text_free(&prefix);
    return outer;
}
