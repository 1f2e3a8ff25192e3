#include "intake/attempts.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "submission/file_name.h"
#include "submission/main_file.h"
#include "submission/reupload.h"
#include "submission/source_scan.h"

enum { MAX_FILES_COMPARED = 50 }; /* looking for imports compares every pair */

static int compare_uploads(const void *a, const void *b)
{
    const SubmittedFile *first = a;
    const SubmittedFile *second = b;
    if (first->attempt != second->attempt)
        return first->attempt < second->attempt ? -1 : 1;
    return (first->listed > second->listed) - (first->listed < second->listed);
}

/* NULL for data, where `weights-1.txt` and `weights-2.txt` may both be meant. */
static char *original_program_name(const char *path)
{
    char *original = strchr(path, '/') ? NULL : file_name_before_reupload(path);
    if (!original)
        original = string_copy(path);
    if (!file_name_language(original) && !file_name_is_archive(original))
        string_replace(&original, NULL);
    return original;
}

/* Canvas numbers files, not attempts, so each file is replaced on its own. */
static size_t drop_replaced_files(Submission *submission)
{
    Strings seen = {0};
    size_t dropped = 0;
    for (size_t i = submission->files.count; i-- > 0 && seen.count <= MAX_SUBMISSION_FILES;) {
        SubmittedFile *member = &submission->files.items[i];
        char *name = member->path ? original_program_name(member->path) : NULL;
        if (name && strings_contain(&seen, name)) {
            string_replace(&member->path, NULL);
            dropped++;
        } else if (name) {
            strings_add(&seen, name);
        }
        free(name);
    }
    strings_free(&seen);
    return dropped;
}

/* An attempt with only a comment in it replaces nothing. */
static size_t drop_earlier_attempts(Submission *submission)
{
    int64_t latest = -1;
    size_t dropped = 0;
    for (size_t i = submission->files.count; i-- > 0;) {
        SubmittedFile *member = &submission->files.items[i];
        if (member->path && latest < 0)
            latest = member->attempt;
        if (member->path && member->attempt < latest) {
            string_replace(&member->path, NULL);
            dropped++;
        }
    }
    return dropped;
}

void keep_latest_attempt(Submission *submission, Strings *notes)
{
    SubmittedFile *members = submission->files.items;
    size_t count = submission->files.count;
    qsort(members, count, sizeof *members, compare_uploads);
    submission->entry.late = members[count - 1].late;
    size_t dropped = submission->system == SYSTEM_CANVAS ? drop_replaced_files(submission)
                                                         : drop_earlier_attempts(submission);
    if (dropped > 0)
        strings_add_owned(notes,
                          string_format("%s: took the latest attempt, and left out %zu "
                                        "earlier file%s.",
                                        submission->entry.name, dropped, plural((int64_t)dropped)));
}

static bool is_used_by_another(const Bundle *bundle, const File *file)
{
    for (size_t i = 0; i < bundle->files.count; i++) {
        const File *other = &bundle->files.items[i];
        if (other != file && file_name_language(other->path) &&
            source_loads(text_string(&other->bytes), file->path))
            return true;
    }
    return file_name_is_archive(file->path) && bundle_mentions(bundle, file);
}

static bool is_whole_program(const Bundle *bundle, const File *file)
{
    ClassifiedFile classified = classify_file(file);
    bool is_engine = file_name_language(file->path) && file_can_start(&classified) &&
                     file_speaks_protocol(&classified) && !file_is_aside(&classified);
    return (is_engine || file_name_is_archive(file->path)) && !is_used_by_another(bundle, file);
}

static bool came_late(const Submission *submission, const File *file)
{
    for (size_t i = 0; i < submission->files.count; i++)
        if (submission->files.items[i].late &&
            string_equal(submission->files.items[i].path, file->path))
            return true;
    return false;
}

static void drop_program(const Submission *submission, Files *files, size_t place,
                         const char *attempt, Strings *notes)
{
    File *file = &files->items[place];
    strings_add_owned(notes,
                      string_format("%s: took the %s attempt, and left out the earlier %.200s.",
                                    submission->entry.name, attempt, file->path));
    file_free(file);
    memmove(file, file + 1, (--files->count - place) * sizeof *file);
}

void drop_programs_before_late_one(const Submission *submission, Bundle *bundle, Strings *notes)
{
    Files *files = &bundle->files;
    if (files->count > MAX_FILES_COMPARED)
        return;
    bool has_late_program = false;
    for (size_t i = 0; i < files->count; i++)
        has_late_program |=
            came_late(submission, &files->items[i]) && is_whole_program(bundle, &files->items[i]);
    for (size_t i = files->count; has_late_program && i-- > 0;) {
        File *file = &files->items[i];
        if (!came_late(submission, file) && is_whole_program(bundle, file))
            drop_program(submission, files, i, "late", notes);
    }
}

void restore_reuploaded_names(Bundle *bundle)
{
    for (size_t i = 0; i < bundle->files.count; i++) {
        File *file = &bundle->files.items[i];
        char *original = strchr(file->path, '/') ? NULL : file_name_before_reupload(file->path);
        if (original && !word_is_among(original, ". ..") && !bundle_mentions(bundle, file))
            string_replace(&file->path, original);
        free(original);
    }
}

static int64_t upload_number(const Submission *submission, const File *file)
{
    int64_t number = 0;
    for (size_t i = 0; i < submission->files.count; i++) {
        const SubmittedFile *member = &submission->files.items[i];
        char *name = member->path ? original_program_name(member->path) : NULL;
        if (string_equal(member->path, file->path) || string_equal(name, file->path))
            number = member->attempt;
        free(name);
    }
    return number;
}

/* The sources among which a build could not choose. None if anything else may be the program. */
static ClassifiedFiles find_equal_programs(const Bundle *bundle)
{
    ClassifiedFiles all = {0};
    bool has_only_sources = true;
    for (size_t i = 0; i < bundle->files.count; i++) {
        ClassifiedFile classified = classify_file(&bundle->files.items[i]);
        has_only_sources &= (classified.role == ROLE_SOURCE || classified.role == ROLE_OTHER) &&
                            !file_name_is_archive(classified.file->path);
        LIST_ADD(&all, classified);
    }
    ClassifiedFiles equals =
        has_only_sources ? main_file_among(&all, ROLE_SOURCE, false) : (ClassifiedFiles){0};
    free(all.items);
    return equals;
}

/* Java uses a class of the same package without importing it. */
static bool stands_alone(const Bundle *bundle, const ClassifiedFile *classified)
{
    char *stem = file_name_stem(classified->file->path);
    bool is_used = false;
    for (size_t i = 0; string_equal(classified->language, "java") && i < bundle->files.count; i++) {
        const File *other = &bundle->files.items[i];
        is_used |= other != classified->file &&
                   string_equal(file_name_language(other->path), "java") &&
                   source_has_word(text_string(&other->bytes), stem);
    }
    free(stem);
    return !is_used && is_whole_program(bundle, classified->file);
}

void drop_earlier_of_equal_programs(const Submission *submission, Bundle *bundle, Strings *notes)
{
    if (bundle->files.count < 2 || bundle->files.count > MAX_FILES_COMPARED)
        return;
    ClassifiedFiles equals = find_equal_programs(bundle);
    int64_t latest = 0;
    bool are_whole = true;
    for (size_t i = 0; i < equals.count; i++) {
        latest = MAX(latest, upload_number(submission, equals.items[i].file));
        are_whole &= stands_alone(bundle, &equals.items[i]);
    }
    /* Uploads that are numbered in a row came together. */
    int64_t first_of_row = latest - (int64_t)submission->files.count + 1;
    for (size_t i = equals.count; are_whole && i-- > 0;) {
        const File *file = equals.items[i].file;
        if (upload_number(submission, file) < first_of_row)
            drop_program(submission, &bundle->files, (size_t)(file - bundle->files.items), "latest",
                         notes);
    }
    free(equals.items);
}
