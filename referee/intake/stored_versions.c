#include "intake/stored_versions.h"

#include <stdlib.h>

#include "intake/submission_name.h"
#include "intake/tidy.h"
#include "os/files.h"
#include "submission/file_name.h"
#include "submission/reupload.h"
#include "submission/source_scan.h"
#include "submission/stored_copy.h"

/* Where a stored file belongs, or NULL when it is no part of the work. `top` is the folder or the
 * lone file that the entry was read from. */
static char *path_today(const CourseSystem *system, const char *top, const char *stored_path)
{
    bool is_lone = string_equal(top, stored_path);
    if (!is_lone && !system->names_entry_by_folder)
        return string_copy(stored_path);
    SystemCounts counts = system_counts_of(system);
    char *in_class = is_lone ? string_copy(top) : path_join(top, stored_path);
    SubmissionName parsed = submission_name_parse(in_class, &counts);
    char *path = string_copy(parsed.parts.file);
    submission_name_free(&parsed);
    free(in_class);
    return path;
}

/* Takes the files' bytes. False when what it leaves out could have been the program that played. */
static bool read_again(const CourseSystem *system, const char *top, Files *copy, Bundle *bundle)
{
    bool is_harmless = true;
    for (size_t i = 0; i < copy->count; i++) {
        File *file = &copy->items[i];
        char *path = path_today(system, top, file->path);
        is_harmless &= path || file_name_is_document(file->path);
        if (path) {
            LIST_ADD(&bundle->files, (File){.path = path, .bytes = file->bytes});
            file->bytes = (Text){0};
        }
    }
    if (system->marks_reuploads)
        restore_reuploaded_names(&bundle->files);
    bundle_tidy(bundle);
    return is_harmless;
}

static bool has_name(const Files *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++)
        if (string_equal(path_name(files->items[i].path), name))
            return true;
    return false;
}

/* Java is left out, since a build names each file for its class. */
static bool lacked_a_name_in_use(const Files *copy, const Files *today)
{
    bool lacked = false;
    for (size_t i = 0; !lacked && i < today->count; i++) {
        const char *name = path_name(today->items[i].path);
        if (has_name(copy, name) || string_equal(file_name_language(name), "java"))
            continue;
        char *stem = file_name_stem(name);
        for (size_t j = 0; !lacked && j < today->count; j++)
            lacked = j != i && source_has_word(file_code(&today->items[j]), stem);
        free(stem);
    }
    return lacked;
}

static bool is_same_work(const char *store, const Entry *stored, const Entry *submission)
{
    Files copy = {0};
    Bundle today = {0};
    Error ignored; /* the submission then takes its place */
    bool is_same = stored_copy_load(store, entry_own_fingerprint(stored), &copy, &ignored) &&
                   read_again(course_system_named(submission->course_system),
                              path_name(stored->source), &copy, &today) &&
                   string_equal(files_fingerprint(&today.files).text, submission->fingerprint) &&
                   !lacked_a_name_in_use(&copy, &today.files);
    bundle_free(&today);
    files_free(&copy);
    return is_same;
}

void keep_stored_versions(const char *store, const Entries *stored, Entries *submissions)
{
    for (size_t i = 0; i < submissions->count; i++) {
        Entry *submission = &submissions->items[i];
        const Entry *earlier = entries_find(stored, submission->name);
        if (submission->course_system && earlier && earlier->from_class && earlier->source &&
            !earlier->problem &&
            !string_equal(entry_own_fingerprint(earlier), submission->fingerprint) &&
            is_same_work(store, earlier, submission))
            string_replace(&submission->fingerprint, entry_own_fingerprint(earlier));
    }
}
