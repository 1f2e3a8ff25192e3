#include "intake/layout.h"

#include <stdlib.h>
#include <string.h>

#include "base/index.h"
#include "base/unicode.h"
#include "intake/attempts.h"
#include "intake/authors.h"
#include "intake/clashes.h"
#include "intake/outer_folder.h"
#include "intake/submitters.h"
#include "os/files.h"
#include "submission/file_name.h"

enum { MAX_NAMES_IN_NOTE = 10 };

typedef struct {
    const Files *listing;
    char *outer;
    SystemCounts counts;
    SubmitterList submitters;
    Index submitters_by_folder;
    Submissions submissions;
    Index by_key;
    Strings skipped;
    Strings *notes;
} Layout;

bool layout_reads(const File *file)
{
    if (file->kind != FILE_REGULAR || file->size > MAX_SUBMISSION_BYTES ||
        file_name_is_ignored(file->path))
        return false;
    return string_equal(path_name(file->path), GRADESCOPE_METADATA) ||
           (file->size < 64 * KIB && path_may_be_receipt(file->path));
}

/* The path from the top of the class, or NULL for a file that is not in it. */
static const char *path_in_class(const Layout *layout, const File *file)
{
    bool is_inside = file->kind != FILE_OUTSIDE && string_starts_with(file->path, layout->outer) &&
                     file->path[strlen(layout->outer)];
    return is_inside ? file->path + strlen(layout->outer) : NULL;
}

static char *top_of(const Layout *layout, const File *file)
{
    return string_copy_part(file->path,
                            strlen(layout->outer) + strcspn(path_in_class(layout, file), "/"));
}

static const Submitters *find_submitters(const Layout *layout, const SubmissionName *parsed)
{
    const char *folder = parsed->parts.owner;
    size_t place = 0;
    bool is_found = parsed->system &&
                    index_find(&layout->submitters_by_folder, hash_string(folder), &place) &&
                    string_equal(layout->submitters.items[place].folder, folder);
    return is_found ? &layout->submitters.items[place] : NULL;
}

/* Takes the key over. A submission that is new has no files yet. */
static Submission *submission_with_key(Layout *layout, const CourseSystem *system, char *key)
{
    Submissions *all = &layout->submissions;
    size_t place = 0;
    uint64_t hash = hash_string(key);
    for (; index_find(&layout->by_key, hash, &place) && place < all->count; hash++) {
        if (all->items[place].system == system && string_equal(all->items[place].key, key)) {
            free(key);
            return &all->items[place];
        }
    }
    index_set(&layout->by_key, hash, all->count);
    Entry entry = {.kind = ENTRY_FILES,
                   .from_class = true,
                   .course_system = string_copy(system ? system->name : NULL)};
    LIST_ADD(all, (Submission){.system = system, .key = key, .entry = entry});
    return &all->items[all->count - 1];
}

static void add_file(Layout *layout, size_t listed, SubmissionName *parsed, bool is_in_folder)
{
    const File *file = &layout->listing->items[listed];
    NameParts *parts = &parsed->parts;
    if (parts->is_receipt)
        parsed->system->read_receipt(&file->bytes, parts);
    const Submitters *submitters = find_submitters(layout, parsed);
    char *key = submitters ? authors_key(&submitters->students) : NULL;
    Submission *submission =
        submission_with_key(layout, parsed->system, key ? key : string_copy(parts->owner));
    bool is_new = submission->files.count == 0;
    if (is_new)
        submission->is_folder = is_in_folder;
    if (is_new && submitters)
        submission->entry.submitters = students_copy(&submitters->students);
    else if (is_new || (parts->is_receipt && parts->person))
        authors_from_name(submission, parts);
    submission->entry.late |= parts->late;
    LIST_ADD(&submission->files,
             (SubmittedFile){listed, file->kind == FILE_FOLDER ? NULL : string_copy(parts->file),
                             parts->attempt, submitters ? submitters->time : parts->time});
}

static void add_name(Strings *names, const char *name)
{
    if (names->count <= MAX_NAMES_IN_NOTE && !strings_contain(names, name))
        strings_add(names, name);
}

static void note_names(const Layout *layout, const char *heading, const Strings *names)
{
    Text note = {0};
    for (size_t i = 0; i < names->count; i++)
        text_format(&note, "%s%s", i ? ", " : heading,
                    i < MAX_NAMES_IN_NOTE ? names->items[i] : "and more");
    if (note.length)
        strings_add_owned(layout->notes, text_take(&note));
}

static void skip(Layout *layout, const char *name)
{
    if (name[0] != '.' && !string_equal(name, GRADESCOPE_METADATA))
        add_name(&layout->skipped, name);
}

static void place_file(Layout *layout, size_t listed)
{
    const File *file = &layout->listing->items[listed];
    const char *path = path_in_class(layout, file);
    char *name = string_copy_part(path, strcspn(path, "/"));
    bool is_folder = strchr(path, '/') || file->kind == FILE_FOLDER;
    SubmissionName parsed = submission_name_parse(path, &layout->counts);
    if (is_skipped_name(name, is_folder || parsed.system))
        skip(layout, name);
    else
        add_file(layout, listed, &parsed, is_folder);
    submission_name_free(&parsed);
    free(name);
}

static void place_files(Layout *layout)
{
    for (size_t i = 0; i < layout->listing->count && layout->submissions.count <= MAX_ENTRIES;
         i++) {
        const File *file = &layout->listing->items[i];
        if (file_name_is_ignored(file->path))
            continue;
        if (path_in_class(layout, file))
            place_file(layout, i);
        else if (file->kind == FILE_OUTSIDE && layout->notes->count < MAX_ENTRIES)
            strings_add_owned(layout->notes,
                              string_format("Left out %.200s: the path leads outside "
                                            "its folder.",
                                            file->path));
        else if (file->kind != FILE_OUTSIDE && file->kind != FILE_FOLDER)
            skip(layout, file->path);
    }
}

static void read_gradescope_metadata(Layout *layout, const File *file)
{
    SubmitterList *list = &layout->submitters;
    if (!gradescope_parse(text_string(&file->bytes), file->bytes.length, list))
        strings_add(layout->notes, GRADESCOPE_METADATA " is damaged, so some entries are named by "
                                                       "number. Export the class again.");
    for (size_t i = 0; i < list->count; i++)
        index_set(&layout->submitters_by_folder, hash_string(list->items[i].folder), i);
}

static void find_systems(Layout *layout)
{
    for (size_t i = 0; i < layout->listing->count; i++) {
        const File *file = &layout->listing->items[i];
        const char *path = path_in_class(layout, file);
        if (string_equal(path, GRADESCOPE_METADATA))
            read_gradescope_metadata(layout, file);
        else if (path && !file_name_is_ignored(path))
            system_counts_add(&layout->counts, path);
    }
}

static void submission_free(Submission *submission)
{
    free(submission->key);
    free(submission->top);
    entry_free(&submission->entry);
    for (size_t i = 0; i < submission->files.count; i++)
        free(submission->files.items[i].path);
    free(submission->files.items);
}

static bool has_work(const Submission *submission)
{
    for (size_t i = 0; i < submission->files.count; i++)
        if (submission->files.items[i].path)
            return true;
    return false;
}

/* They are no entries, so that a roster lists them as missing. Too many stay too many. */
static void drop_those_without_work(Layout *layout)
{
    Submissions *all = &layout->submissions;
    if (all->count > MAX_ENTRIES)
        return;
    Strings names = {0};
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        Submission *submission = &all->items[i];
        if (submission->system && submission->system->lists_everyone && !has_work(submission)) {
            add_name(&names, submission->entry.name);
            submission_free(submission);
        } else {
            all->items[kept++] = *submission;
        }
    }
    all->count = kept;
    note_names(layout, "Handed in no files: ", &names);
    strings_free(&names);
}

/* The innermost folder around the class, or one of ours. */
static char *outer_name(const Layout *layout)
{
    size_t length = strlen(layout->outer);
    char *outer = string_copy_part(layout->outer, length - (length > 0));
    char *name = string_copy(*outer ? path_name(outer) : "feedback");
    free(outer);
    return name;
}

static char *feedback_prefix_of(const Layout *layout, const File *file)
{
    SubmissionName parsed = submission_name_parse(path_in_class(layout, file), &layout->counts);
    const char *prefix = parsed.parts.feedback_prefix;
    char *outer = outer_name(layout);
    char *whole = prefix && parsed.system->needs_outer_folder ? path_join(outer, prefix)
                                                              : string_copy(prefix);
    char *clean = whole ? string_clean_line(whole) : NULL;
    free(whole);
    free(outer);
    submission_name_free(&parsed);
    return clean;
}

/* From the attempt that counts, or else from any path that says. */
static char *find_feedback_prefix(const Layout *layout, const Submission *submission,
                                  const File *first)
{
    char *prefix = feedback_prefix_of(layout, first);
    for (size_t i = 0; !prefix && submission->system && i < submission->files.count; i++)
        prefix =
            feedback_prefix_of(layout, &layout->listing->items[submission->files.items[i].listed]);
    return prefix;
}

Submissions layout_class(const Files *listing, bool is_archive, Strings *notes)
{
    Layout layout = {
        .listing = listing, .outer = find_outer_folder(listing, is_archive), .notes = notes};
    find_systems(&layout);
    place_files(&layout);
    authors_name_entries(&layout.submissions);
    settle_clashes(&layout.submissions);
    drop_those_without_work(&layout);
    for (size_t i = 0; i < layout.submissions.count; i++) {
        Submission *submission = &layout.submissions.items[i];
        const SubmittedFile *first = keep_latest_attempt(submission, notes);
        const File *file = &listing->items[first->listed];
        submission->top = top_of(&layout, file);
        submission->entry.feedback_prefix = find_feedback_prefix(&layout, submission, file);
    }
    note_names(&layout, "Not taken as submissions: ", &layout.skipped);
    free(layout.outer);
    submitter_list_free(&layout.submitters);
    index_free(&layout.submitters_by_folder);
    index_free(&layout.by_key);
    strings_free(&layout.skipped);
    return layout.submissions;
}

void submissions_free(Submissions *submissions)
{
    for (size_t i = 0; i < submissions->count; i++)
        submission_free(&submissions->items[i]);
    free(submissions->items);
    *submissions = (Submissions){0};
}
