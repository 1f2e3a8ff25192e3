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

bool course_update_files(const EntryChanges *changes, const char *store, Error *error)
{
    const RunOptions *options = changes->options;
    Tournament *tournament = changes->tournament;
    const char *folder = options->settings.course.with;
    char *files = folder ? course_files_take(store, folder, error) : NULL;
    if (!files)
        return !folder;
    if (!entry_changes_are_barred(changes))
        string_replace(&tournament->course_files, files);
    else if (!string_equal(files, tournament->course_files))
        options->notifier->warn(
            "the files in %s are not those that stage 1 was drawn with, and are "
            "not used. To start again, name a new folder with --out.",
            folder);
    free(files);
    size_t changed = 0;
    for (size_t i = 0; i < tournament->entries.count; i++)
        changed += course_files_lay_over(tournament->course_files, &tournament->entries.items[i]);
    if (changed > 0)
        options->notifier->note("The files in %s are new to this tournament, so the games of %zu "
                                "submission%s are played anew.",
                                folder, changed, plural((int64_t)changed));
    return true;
}
