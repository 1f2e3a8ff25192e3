#include "uploads/version_files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/json_write.h"
#include "base/words.h"
#include "os/files.h"
#include "submission/bundle.h"
#include "tournament/folder_paths.h"
#include "uploads/deadline.h"

#define RECORD_LIMIT ((size_t)MIB)
#define BYTES_ENDING ".upload"
#define RECORD_ENDING ".json"
#define CHECK_ENDING ".check.json"

static char *entry_path(const char *folder, size_t entry)
{
    return string_format("%s/" UPLOADS_FOLDER "/%zu", folder, entry + 1);
}

static char *version_path(const char *folder, size_t entry, int number, const char *ending)
{
    return string_format("%s/" UPLOADS_FOLDER "/%zu/%d%s", folder, entry + 1, number, ending);
}

char *version_upload_path(const char *folder, size_t entry, int number)
{
    return version_path(folder, entry, number, BYTES_ENDING);
}

static void write_record(const Version *version, Text *out)
{
    json_open_object(out, NULL);
    json_string(out, "received", moment_label(version->received).text);
    json_string(out, "filename", version->file_name);
    json_int(out, "size", version->size);
    json_int(out, "student", (int64_t)version->sender + 1);
    if (version->copy_of)
        json_int(out, "copy_of", version->copy_of);
    json_close_object(out);
    text_add_char(out, '\n');
}

Version *version_read(const char *bytes, size_t length)
{
    cJSON *record = json_parse(bytes, length);
    Version *version = allocate(1, sizeof *version);
    int student = 0;
    Error ignored;
    version->file_name = string_copy(json_get_string(record, "filename"));
    json_get_int(record, "copy_of", 1, INT_MAX, &version->copy_of);
    bool is_whole =
        version->file_name && json_get_int(record, "student", 1, INT_MAX, &student) &&
        json_as_int(json_get(record, "size"), 0, GIB, &version->size) &&
        deadline_parse(json_get_string(record, "received") ?: "", &version->received, &ignored);
    version->sender = (size_t)student - 1;
    cJSON_Delete(record);
    if (!is_whole)
        version_free(version);
    return is_whole ? version : NULL;
}

void version_read_check(Version *version, const char *bytes, size_t length)
{
    cJSON *record = json_parse(bytes, length);
    if (digest_is_valid(json_get_string(record, "fingerprint"))) {
        version->fingerprint = string_copy(json_get_string(record, "fingerprint"));
        version->refusal = string_copy(json_get_string(record, "refusal"));
        version->result = check_result_read(json_get(record, "result"));
    }
    cJSON_Delete(record);
}

bool version_store(const char *folder, size_t entry, const Version *version, const char *draft,
                   Error *error)
{
    char *parent = entry_path(folder, entry);
    char *bytes_path = version_upload_path(folder, entry, version->number);
    char *record_path = version_path(folder, entry, version->number, RECORD_ENDING);
    Text record = {0};
    write_record(version, &record);
    bool is_stored =
        directory_make(parent, error) &&
        (rename(draft, bytes_path) == 0 || fail_host(error, "cannot write %s: %m", bytes_path));
    if (is_stored) {
        path_sync_name(parent);
        path_sync_name(bytes_path);
        is_stored = file_replace(record_path, record.data, record.length, error);
    }
    if (!is_stored)
        version_delete(folder, entry, version->number);
    text_free(&record);
    free(record_path);
    free(bytes_path);
    free(parent);
    return is_stored;
}

bool version_store_check(const char *folder, size_t entry, const Version *version, Error *error)
{
    Text record = {0};
    json_open_object(&record, NULL);
    json_string(&record, "fingerprint", version->fingerprint);
    json_string(&record, "refusal", version->refusal);
    check_result_write(&version->result, "result", &record);
    json_close_object(&record);
    text_add_char(&record, '\n');
    char *path = version_path(folder, entry, version->number, CHECK_ENDING);
    bool is_stored = file_write(path, record.data, record.length, error);
    free(path);
    text_free(&record);
    return is_stored;
}

void version_delete(const char *folder, size_t entry, int number)
{
    static const char *const endings[] = {CHECK_ENDING, RECORD_ENDING, BYTES_ENDING};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *path = version_path(folder, entry, number, endings[i]);
        tree_remove(path);
        free(path);
    }
}

typedef LIST_OF(int) VersionNumbers;

/* Of the entry's files that have that ending. Free `items`. */
static bool list_numbers(const char *folder, size_t entry, const char *ending,
                         VersionNumbers *numbers, Error *error)
{
    char *path = entry_path(folder, entry);
    DIR *files = opendir(path);
    bool is_listed = files || errno == ENOENT || fail_host(error, "cannot read %s: %m", path);
    for (const struct dirent *file; files && (file = readdir(files));) {
        char *rest = NULL;
        long number = strtol(file->d_name, &rest, 10);
        if (*file->d_name > '0' && number > 0 && number < INT_MAX && string_equal(rest, ending))
            LIST_ADD(numbers, (int)number);
    }
    if (files)
        closedir(files);
    free(path);
    return is_listed;
}

void version_review_result(const char *folder, Version *version)
{
    static const char host_may_mend[] = "unsupported_language missing_dependency "
                                        "missing_interpreter missing_module denied_read";
    if (!version->result.conditions || version->refusal)
        return;
    char *copy = stored_copy_path(folder, version->fingerprint);
    version->is_in_doubt =
        !path_is_directory(copy) || word_is_among(version->result.cause ?: "-", host_may_mend);
    free(copy);
}

static void load_check(const char *folder, size_t entry, Version *version)
{
    char *path = version_path(folder, entry, version->number, CHECK_ENDING);
    Text bytes = {0};
    Error ignored;
    if (file_read(path, RECORD_LIMIT, &bytes, &ignored))
        version_read_check(version, text_string(&bytes), bytes.length);
    version_review_result(folder, version);
    text_free(&bytes);
    free(path);
}

static bool load_version(Uploads *uploads, size_t entry, int number, Error *error)
{
    char *path = version_path(uploads->folder, entry, number, RECORD_ENDING);
    Text bytes = {0};
    bool is_read = file_read(path, RECORD_LIMIT, &bytes, error);
    Version *version = is_read ? version_read(text_string(&bytes), bytes.length) : NULL;
    if (version && version->sender < uploads->links.count) {
        version->number = number;
        load_check(uploads->folder, entry, version);
        versions_add(&uploads->entries.items[entry].versions, version);
    } else if (is_read) {
        version_free(version);
        is_read = fail_host(error,
                            "%s is damaged. Restore it from a backup, or move it and the upload "
                            "beside it away, and have %s hand that version in again",
                            path, uploads->entries.items[entry].name);
    } else {
        is_read = !path_exists(path); /* a running daemon has just let it go */
    }
    text_free(&bytes);
    free(path);
    return is_read;
}

bool versions_load(Uploads *uploads, Error *error)
{
    bool is_loaded = true;
    for (size_t entry = 0; is_loaded && entry < uploads->entries.count; entry++) {
        VersionNumbers numbers = {0};
        is_loaded = list_numbers(uploads->folder, entry, RECORD_ENDING, &numbers, error);
        for (size_t i = 0; is_loaded && i < numbers.count; i++)
            is_loaded = load_version(uploads, entry, numbers.items[i], error);
        free(numbers.items);
    }
    return is_loaded;
}

void versions_remove_unfinished(const Uploads *uploads)
{
    char *arriving = path_join(uploads->folder, ARRIVING_FOLDER);
    tree_remove(arriving);
    free(arriving);
    for (size_t entry = 0; entry < uploads->entries.count; entry++) {
        VersionNumbers numbers = {0};
        Error ignored;
        list_numbers(uploads->folder, entry, BYTES_ENDING, &numbers, &ignored);
        for (size_t i = 0; i < numbers.count; i++)
            if (!versions_find(&uploads->entries.items[entry].versions, numbers.items[i]))
                version_delete(uploads->folder, entry, numbers.items[i]);
        free(numbers.items);
    }
}
