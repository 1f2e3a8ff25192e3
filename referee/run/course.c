#include "run/course.h"

#include <stdlib.h>

#include "intake/course_files.h"

bool course_add_readable(const CourseOptions *options, Strings *readable, Error *error)
{
    for (size_t i = 0; i < options->allow_read.count; i++) {
        const char *given = options->allow_read.items[i];
        char *path = realpath(given, NULL);
        if (!path)
            return fail_usage(error, "--allow-read %s: %m. Name a file or a folder of this machine",
                              given);
        if (!strings_contain(readable, path))
            strings_add(readable, path);
        free(path);
    }
    return true;
}

bool course_update_files(const RunOptions *options, const char *store, Tournament *tournament,
                         Error *error)
{
    const char *folder = options->settings.course.with;
    if (!folder)
        return true;
    free(tournament->course_files);
    tournament->course_files = course_files_take(store, folder, error);
    if (!tournament->course_files)
        return false;
    size_t changed = 0;
    for (size_t i = 0; i < tournament->entries.count; i++)
        changed += course_files_lay_over(tournament->course_files, &tournament->entries.items[i]);
    if (changed > 0)
        options->notifier->note("The files in %s are new to this tournament, so the games of %zu "
                                "submission%s are played anew.",
                                folder, changed, plural((int64_t)changed));
    return true;
}
