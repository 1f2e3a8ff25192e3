#include "intake/import.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "intake/tidy.h"
#include "os/files.h"
#include "submission/file_name.h"
#include "submission/generated.h"
#include "submission/reupload.h"

bool import_lay_out(Import *import, bool is_archive)
{
    if (import->listing.count > MAX_CLASS_FILES)
        return fail_usage(import->error, "%s holds over %d files. Check that it is the class",
                          import->path, MAX_CLASS_FILES);
    import->submissions = layout_class(&import->listing, is_archive, import->notes);
    if (import->submissions.count > MAX_ENTRIES)
        return fail_usage(import->error,
                          "%s holds more than the limit of %d submissions. Split the class",
                          import->path, MAX_ENTRIES);
    if (import->submissions.count == 0)
        strings_add_owned(import->notes, string_format("%s holds no submissions.", import->path));
    return true;
}

static void drop_generated(const Import *import, Submission *submission, Bundle *bundle)
{
    Files work = {0}; /* it borrows the paths */
    for (size_t i = 0; i < submission->files.count; i++) {
        const SubmittedFile *file = &submission->files.items[i];
        if (file->path)
            LIST_ADD(&work,
                     (File){.path = file->path, .size = import->listing.items[file->listed].size});
    }
    bundle_drop_generated(bundle, &work);
    free(work.items);
    for (size_t i = 0; i < submission->files.count; i++) {
        char **path = &submission->files.items[i].path;
        if (*path && bundle_has_dropped(bundle, *path))
            string_replace(path, NULL);
    }
}

Bundle import_admit(const Import *import, Submission *submission)
{
    Bundle bundle = {0};
    drop_generated(import, submission, &bundle);
    for (size_t i = 0; i < submission->files.count; i++) {
        const SubmittedFile *submitted = &submission->files.items[i];
        const File *listed = &import->listing.items[submitted->listed];
        if (!submitted->path || !bundle_admit(&bundle, submitted->path, listed->size))
            continue;
        File file = {
            .path = string_copy(submitted->path), .kind = listed->kind, .size = listed->size};
        if (file.kind == FILE_LINK)
            text_add(&file.bytes, text_string(&listed->bytes));
        LIST_ADD(&bundle.files, file);
    }
    return bundle;
}

static Entry entry_for(const Import *import, const Submission *submission)
{
    Entry entry = entry_copy(&submission->entry);
    char *source = path_join(import->path, submission->top);
    entry.source = string_clean_line(source);
    free(source);
    return entry;
}

void import_take_known(Import *import, const Submission *submission, const char *fingerprint)
{
    Entry entry = entry_for(import, submission);
    entry.fingerprint = string_copy(fingerprint);
    entries_put(&import->taken, entry);
}

/* One download holds one attempt, so two versions of a program suggest two downloads. */
static void note_second_version(Import *import, const Submission *submission, const Files *files)
{
    Strings originals = {0};
    for (size_t i = 0; i < files->count; i++) {
        char *original = file_name_without_marks(files->items[i].path);
        if (original && (file_name_language(original) || file_name_is_archive(original)) &&
            !strings_contain(&originals, original))
            strings_add(&originals, original);
        free(original);
    }
    for (size_t i = 0; i < files->count; i++)
        if (strings_contain(&originals, files->items[i].path))
            strings_add_owned(import->notes,
                              string_format("%s: has more than one version of %.200s, and all are "
                                            "kept. If you unpacked one download over another, use "
                                            "only the later.",
                                            submission->entry.name, files->items[i].path));
    strings_free(&originals);
}

bool import_take(Import *import, const Submission *submission, Bundle *bundle)
{
    if (submission->system && submission->system->marks_reuploads && !bundle->refusal) {
        restore_reuploaded_names(&bundle->files);
        note_second_version(import, submission, &bundle->files);
    }
    Entry entry = entry_for(import, submission);
    bool is_put = entry_store_put(&import->entry_store, bundle, &entry, import->error);
    bundle_note_left_out(bundle, entry.name, import->notes);
    entries_put(&import->taken, entry);
    return is_put;
}

bool import_find_lone_archive(const Import *import, size_t *listed)
{
    const Submission *only = import->submissions.items;
    if (import->submissions.count != 1 || only->system || only->files.count != 1)
        return false;
    *listed = only->files.items[0].listed;
    const File *file = &import->listing.items[*listed];
    return file->kind == FILE_REGULAR && string_equal(file->path, only->top) &&
           file_name_is_archive(file->path);
}
