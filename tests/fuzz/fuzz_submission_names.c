/* A path in a class's download: it gives a valid entry name, and cannot leave its folder. */
#include "fuzz.h"
#include "intake/submission_name.h"
#include "submission/file_name.h"
#include "submission/reupload.h"
#include "tournament/entry.h"

static void check_entry_name(const char *words, const char *ending)
{
    Error error;
    char *name = entry_name_from(words, ending);
    MUST(entry_name_check(name, &error) && is_harmless_line(name));
    MUST(string_ends_with(name, ending));
    free(name);
}

static void try_submission_name(const char *text)
{
    SubmissionName name = submission_name_parse(text);
    MUST(name.owner && name.attempt >= 0);
    MUST(!string_equal(name.file, ".") && !string_equal(name.file, ".."));
    MUST(!name.file || string_ends_with(text, name.file) || string_ends_with(text, "."));
    MUST(!name.user_id || strstr(text, name.user_id));
    check_entry_name(name.person ? name.person : name.owner, "");
    check_entry_name(text, "-1a2b");
    submission_name_free(&name);

    char *before = file_name_before_reupload(text);
    MUST(!before || (*before && strlen(before) < strlen(text)));
    free(before);
}

static void try_path(const char *path)
{
    char *normal = file_name_normalize(path);
    if (normal && *normal) {
        MUST(stays_inside(normal));
        char *again = file_name_normalize(normal);
        MUST(string_equal(again, normal) || normal[1] == ':'); /* that reads as a drive */
        MUST(string_ends_with(normal, file_name_extension(normal)));
        MUST(!file_name_language(normal) || !file_name_is_archive(normal));
        char *beneath = string_format("__MACOSX/%s", normal);
        MUST(file_name_is_ignored(beneath));
        char *stem = file_name_stem(normal);
        MUST(strstr(normal, stem) && !strchr(stem, '/'));
        free(stem);
        free(beneath);
        free(again);
    }
    free(normal);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = argument_of(data, size);
    try_path(text);
    text[strcspn(text, "/")] = '\0';
    if (*text)
        try_submission_name(text);
    free(text);
    return 0;
}
