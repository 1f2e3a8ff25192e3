#include "intake/course_files.h"

#include <stdlib.h>

#include "intake/entry_store.h"
#include "os/files.h"
#include "submission/bundle.h"
#include "submission/disk_tree.h"

/* The instructor's own links are followed. */
static bool read_listed(const char *folder, const Files *listed, Bundle *bundle, Error *error)
{
    bool is_read = true;
    for (size_t i = 0; is_read && i < listed->count; i++) {
        const File *item = &listed->items[i];
        if (item->kind == FILE_FOLDER)
            continue;
        File file = {.path = string_copy(item->path)};
        char *path = path_join(folder, item->path);
        is_read =
            (item->kind != FILE_SPECIAL || fail_usage(error, "%s is no ordinary file", path)) &&
            file_read(path, (size_t)MAX_SUBMISSION_BYTES, &file.bytes, error) &&
            (bundle_admit(bundle, file.path, (int64_t)file.bytes.length) ||
             fail_usage(error,
                        "it is past the limits of one submission, at %s. Leave large data where it "
                        "is, and name it with --allow-read",
                        path));
        LIST_ADD(&bundle->files, file);
        free(path);
    }
    return is_read;
}

static bool gather(const char *store, const char *folder, Bundle *bundle, Error *error)
{
    if (!path_is_directory(folder))
        return fail_usage(error, "that is no folder. Put the course's files in one, and name it");
    Files listed = {0};
    bool is_read = disk_tree_list(folder, store, MAX_SUBMISSION_FILES, &listed, error) &&
                   read_listed(folder, &listed, bundle, error);
    files_free(&listed);
    return is_read && (bundle->files.count > 0 || fail_usage(error, "it has no files"));
}

char *course_files_take(const char *store, const char *folder, Error *error)
{
    Bundle bundle = {0};
    EntryStore entry_store = {.store = store};
    bool is_taken = gather(store, folder, &bundle, error);
    Digest digest = files_fingerprint(&bundle.files);
    is_taken = is_taken && entry_store_put_files(&entry_store, &bundle.files, digest.text, error) &&
               entry_store_commit(&entry_store, error);
    if (!is_taken)
        error_prefix(error, "--with %s", folder);
    entry_store_close(&entry_store);
    bundle_free(&bundle);
    return is_taken ? string_copy(digest.text) : NULL;
}

bool course_files_lay_over(const char *course_files, Entry *entry)
{
    if (entry->kind != ENTRY_FILES)
        return false;
    char *own = string_copy(entry_own_fingerprint(entry));
    char *both = string_format("%s\n%s\n", own, course_files ? course_files : "");
    Digest digest = digest_of(both, strlen(both));
    const char *fingerprint = course_files ? digest.text : own;
    bool is_changed = !string_equal(fingerprint, entry->fingerprint);
    if (is_changed) {
        string_replace(&entry->language, NULL);
        string_replace(&entry->program, NULL);
        string_replace(&entry->problem, NULL);
    }
    string_replace(&entry->fingerprint, fingerprint);
    string_replace(&entry->own_fingerprint, course_files ? own : NULL);
    free(both);
    free(own);
    return is_changed;
}
