/* A path in a class's download: it gives a valid entry name and a time that reads back, and cannot
 * leave its folder, whichever system it is taken for. */
#include "fuzz.h"
#include "intake/entry_name.h"
#include "intake/submission_name.h"
#include "intake/written_time.h"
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

static void check_time(time_t time)
{
    char *text = time_in_utc(time);
    MUST(time == 0 ? !text : text && strlen(text) == strlen("2026-02-23T14:03:11Z"));
    /* A zone can move a time just out of the years that are read. */
    if (text && !string_starts_with(text, "1970") && !string_starts_with(text, "9999"))
        MUST(time_from_iso(text) == time);
    free(text);
}

static void try_as_system(const char *path, const SystemCounts *counts)
{
    SubmissionName name = submission_name_parse(path, counts);
    NameParts *parts = &name.parts;
    MUST(parts->owner && parts->attempt >= 0);
    MUST(!parts->file || stays_inside(parts->file));
    MUST(!parts->file || string_ends_with(path, parts->file) || strstr(parts->file, "file"));
    MUST(!parts->account || strstr(path, parts->account));
    MUST(!parts->person || strstr(path, parts->person));
    MUST(!parts->is_receipt || (!parts->file && name.system->read_receipt));
    check_time(parts->time);
    check_entry_name(parts->person ? parts->person : parts->owner, "");
    submission_name_free(&name);
}

static void try_submission_name(const char *path)
{
    for (size_t i = 0; i <= SYSTEM_COUNT; i++) {
        SystemCounts counts = {0};
        if (i < SYSTEM_COUNT)
            counts.paths[i] = 1;
        try_as_system(path, &counts);
    }
    check_entry_name(path, "-1a2b");
    char *before = file_name_before_reupload(path);
    MUST(!before || (*before && strlen(before) < strlen(path)));
    free(before);
}

static void try_as_receipt(const char *text)
{
    NameParts parts = {0};
    read_sakai_receipt(&(Text){(char *)text, strlen(text), 0}, &parts);
    check_time(parts.time);
}

static void try_path(const char *path)
{
    char *normal = file_name_normalize(path);
    if (normal && *normal) {
        MUST(stays_inside(normal));
        try_submission_name(normal);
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
    try_as_receipt(text);
    free(text);
    return 0;
}
