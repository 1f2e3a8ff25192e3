/* The listing of a class's download, one path a line: every submission gets a valid name of its
 * own, no file goes to two students, and no path leaves its submission. */
#include "fuzz.h"
#include "intake/layout.h"
#include "submission/file_name.h"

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
    }
    submissions_free(&submissions);
    free(is_taken);
    strings_free(&names);
    strings_free(&notes);
    files_free(&listing);
    free(lines);
    return 0;
}
