/* The listing of a class's download, one path a line: every submission gets a valid name of its
 * own, no file goes to two students or is lost when names are restored, no path leaves its
 * submission, and a second reading renames nobody. */
#include "fuzz.h"
#include "intake/layout.h"
#include "intake/stored_names.h"
#include "submission/file_name.h"
#include "submission/reupload.h"

static Files listing_of(char *lines)
{
    Files files = {0};
    while (lines) {
        char *line = strsep(&lines, "\n");
        File file = {.kind = string_ends_with(line, "/") ? FILE_FOLDER : FILE_REGULAR, .size = 1};
        file.path = file_name_normalize(line);
        if (file.path && *file.path && !file_name_is_ignored(file.path))
            LIST_ADD(&files, file);
        else
            free(file.path);
    }
    files_sort(&files);
    return files;
}

static void check_files(const Submission *submission, size_t file_count, bool *is_taken)
{
    for (size_t i = 0; i < submission->files.count; i++) {
        const SubmittedFile *submitted = &submission->files.items[i];
        MUST(submitted->listed < file_count && !is_taken[submitted->listed]);
        is_taken[submitted->listed] = true;
        MUST(!submitted->path || !*submitted->path || stays_inside(submitted->path));
    }
}

static void check_restored_names(const Submission *submission, const uint8_t *data, size_t size)
{
    Files files = {0};
    for (size_t i = 0; i < submission->files.count; i++) {
        File file = {.path = string_copy(submission->files.items[i].path)};
        if (!file.path)
            continue;
        text_add_bytes(&file.bytes, data, i % 2 ? size : 0);
        LIST_ADD(&files, file);
    }
    size_t count = files.count;
    restore_reuploaded_names(&files);
    files_sort(&files);
    MUST(files.count == count);
    for (size_t i = 0; i < count; i++)
        MUST(stays_inside(files.items[i].path));
    files_free(&files);
}

static Entries entries_of(const Submissions *submissions)
{
    Entries entries = {0};
    for (size_t i = 0; i < submissions->count; i++) {
        Entry entry = entry_copy(&submissions->items[i].entry);
        entry.source = string_copy(submissions->items[i].top);
        entries_put(&entries, entry);
    }
    return entries;
}

static void check_second_reading(const Submissions *submissions)
{
    Entries stored = entries_of(submissions);
    Entries again = entries_of(submissions);
    keep_stored_names(&stored, &again);
    MUST(again.count == stored.count);
    for (size_t i = 0; i < again.count; i++)
        MUST(string_equal(again.items[i].name, stored.items[i].name) &&
             string_equal(again.items[i].source, stored.items[i].source));
    entries_free(&stored);
    entries_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *lines = argument_of(data, size);
    Files listing = listing_of(lines);
    Strings notes = {0};
    Strings names = {0};
    bool *is_taken = allocate(listing.count + 1, sizeof *is_taken);
    Submissions submissions = layout_class(&listing, size % 2, &notes);
    for (size_t i = 0; i < submissions.count; i++) {
        const char *name = submissions.items[i].entry.name;
        Error error;
        MUST(entry_name_check(name, &error) && is_harmless_line(name));
        MUST(!strings_contain(&names, name));
        strings_add(&names, name);
        check_files(&submissions.items[i], listing.count, is_taken);
        check_restored_names(&submissions.items[i], data, size);
    }
    check_second_reading(&submissions);
    submissions_free(&submissions);
    free(is_taken);
    strings_free(&names);
    strings_free(&notes);
    files_free(&listing);
    free(lines);
    return 0;
}
