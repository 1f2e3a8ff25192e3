#include "intake/layout.h"

#include <stdlib.h>
#include <string.h>

#include "base/index.h"
#include "base/unicode.h"
#include "intake/attempts.h"
#include "intake/clashes.h"
#include "intake/outer_folder.h"
#include "intake/submitters.h"
#include "os/files.h"
#include "submission/file_name.h"

enum { MAX_SKIPPED_NAMED = 10 };

typedef struct {
    const Files *listing;
    char *outer;
    SubmitterList submitters;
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
    const char *name = path_name(file->path);
    if (string_equal(name, GRADESCOPE_METADATA))
        return true;
    SubmissionName parsed = submission_name_parse(name);
    bool is_receipt = parsed.system == SYSTEM_BLACKBOARD && !parsed.file && file->size < 64 * KIB;
    submission_name_free(&parsed);
    return is_receipt;
}

/* Underscores in place of spaces spare the instructor's shell the quotes. */
static char *name_with_id(const char *person, const char *id, size_t id_length)
{
    char *ending = string_format("%s%.*s", id_length ? "_" : "", (int)id_length, id);
    char *name = entry_name_from(person, ending);
    for (char *space = strchr(name, ' '); space; space = strchr(space, ' '))
        *space = '_';
    free(ending);
    return name;
}

static const Submitters *find_submitters(const Layout *layout, const SubmissionName *parsed)
{
    for (size_t i = 0; parsed->system == SYSTEM_GRADESCOPE && i < layout->submitters.count; i++)
        if (string_equal(layout->submitters.items[i].folder, parsed->owner))
            return &layout->submitters.items[i];
    return NULL;
}

/* A team's names, ids and accounts, each as one string. */
typedef struct {
    Text names, ids, accounts;
} Joined;

static void join(Text *text, const char *joiner, const char *value)
{
    if (value)
        text_format(text, "%s%s", text->length ? joiner : "", value);
}

static Joined join_students(const Students *students)
{
    Joined joined = {0};
    for (size_t i = 0; i < students->count; i++) {
        join(&joined.names, " and ", students->items[i].display_name);
        join(&joined.ids, ",", students->items[i].student_id);
        join(&joined.accounts, ",", students->items[i].account);
    }
    return joined;
}

static void joined_free(Joined *joined)
{
    text_free(&joined->names);
    text_free(&joined->ids);
    text_free(&joined->accounts);
}

/* Canvas squashes a name, which is then not fit to show. */
static void summarize_submitters(Entry *entry, CourseSystem system)
{
    Joined joined = join_students(&entry->submitters);
    set_clean(&entry->display_name, system == SYSTEM_CANVAS ? NULL : joined.names.data);
    set_clean(&entry->student_id, joined.ids.data);
    set_clean(&entry->user_id, joined.accounts.length ? joined.accounts.data : joined.ids.data);
    joined_free(&joined);
}

/* The submission's number changes with each upload, and names are public while student ids are
 * not. So the login stands for the user. */
static char *name_by_submitters(const Students *submitters)
{
    Joined joined = join_students(submitters);
    const char *emails = text_string(&joined.accounts);
    char *name = name_with_id(text_string(&joined.names), emails, strcspn(emails, "@,"));
    joined_free(&joined);
    return name;
}

static Entry entry_for(const SubmissionName *parsed, const Submitters *submitters, bool is_folder)
{
    static const char *const systems[] = {NULL, "canvas", "moodle", "blackboard", "gradescope"};
    Entry entry = {.kind = ENTRY_FILES,
                   .from_class = true,
                   .course_system = string_copy(systems[parsed->system])};
    if (parsed->user_id) {
        Student student = {0};
        set_clean(&student.display_name, parsed->person);
        set_clean(&student.account, parsed->user_id);
        LIST_ADD(&entry.submitters, student);
    }
    if (submitters) {
        entry.submitters = students_copy(&submitters->students);
        entry.name = name_by_submitters(&entry.submitters);
    } else if (parsed->user_id) {
        entry.name = parsed->person
                         ? name_with_id(parsed->person, parsed->user_id, strlen(parsed->user_id))
                         : entry_name_from(parsed->user_id, "");
    } else {
        char *stem = is_folder ? string_copy(parsed->owner) : file_name_stem(parsed->owner);
        entry.name = entry_name_from(stem, "");
        free(stem);
    }
    return entry;
}

static char *key_for(const SubmissionName *parsed, const Submitters *submitters)
{
    Joined joined = submitters ? join_students(&submitters->students) : (Joined){0};
    char *key =
        joined.ids.length || joined.accounts.length
            ? string_format("%s/%s", text_string(&joined.ids), text_string(&joined.accounts))
            : string_copy(parsed->owner);
    joined_free(&joined);
    return key;
}

static Submission *submission_for(Layout *layout, const SubmissionName *parsed, const char *name,
                                  bool is_folder)
{
    const Submitters *submitters = find_submitters(layout, parsed);
    char *key = key_for(parsed, submitters);
    Submissions *all = &layout->submissions;
    size_t place = 0;
    uint64_t hash = hash_bytes(parsed->system, key, strlen(key));
    while (index_find(&layout->by_key, hash, &place) && place < all->count) {
        if (all->items[place].system == parsed->system &&
            string_equal(all->items[place].key, key)) {
            free(key);
            return &all->items[place];
        }
        hash++;
    }
    index_set(&layout->by_key, hash, all->count);
    LIST_ADD(all, (Submission){.system = parsed->system,
                               .key = key,
                               .top = string_format("%s%s", layout->outer, name),
                               .entry = entry_for(parsed, submitters, is_folder)});
    return &all->items[all->count - 1];
}

static void name_by_login(Entry *entry, const char *login)
{
    set_clean(&entry->submitters.items[0].account, login);
    free(entry->name);
    entry->name = entry_name_from(login, "");
}

/* The receipt tells for certain where a user's name starts, when it has an underscore in it. */
static void read_receipt(Submission *submission, const File *receipt)
{
    char *person = NULL;
    char *user = NULL;
    if (!blackboard_receipt_parse(text_string(&receipt->bytes), receipt->bytes.length, &person,
                                  &user))
        return;
    Entry *entry = &submission->entry;
    set_clean(&entry->submitters.items[0].display_name, person);
    if (string_ends_with(submission->key, user))
        name_by_login(entry, user);
    free(person);
    free(user);
}

/* How much of every Blackboard name is the assignment's: what they all start with, up to an
 * underscore, and short of each login as we know it so far. */
static size_t assignment_length(const Submissions *all)
{
    const char *first = NULL;
    size_t length = 0;
    for (size_t i = 0; i < all->count; i++) {
        const Submission *submission = &all->items[i];
        if (submission->system != SYSTEM_BLACKBOARD)
            continue;
        const char *key = submission->key;
        const char *login = submission->entry.submitters.items[0].account;
        size_t most = login && string_ends_with(key, login) ? strlen(key) - strlen(login) : 0;
        length = first && length < most ? length : most;
        first = first ? first : key;
        while (length > 0 && (key[length - 1] != '_' || strncmp(key, first, length) != 0))
            length--;
    }
    return length;
}

static void find_logins_without_receipts(Submissions *all)
{
    size_t length = assignment_length(all);
    for (size_t i = 0; length > 0 && i < all->count; i++)
        if (all->items[i].system == SYSTEM_BLACKBOARD &&
            !all->items[i].entry.submitters.items[0].display_name)
            name_by_login(&all->items[i].entry, all->items[i].key + length);
}

static char *path_within(const SubmissionName *parsed, const File *file, const char *below)
{
    if (!parsed->file || file->kind == FILE_FOLDER)
        return NULL;
    if (!*below)
        return string_copy(*parsed->file ? parsed->file : "file");
    if (parsed->system == SYSTEM_NONE || !*parsed->file)
        return string_copy(below);
    return path_join(parsed->file, below);
}

static void skip(Layout *layout, const char *name)
{
    if (layout->skipped.count <= MAX_SKIPPED_NAMED && name[0] != '.' &&
        !string_equal(name, GRADESCOPE_METADATA) && !strings_contain(&layout->skipped, name))
        strings_add(&layout->skipped, name);
}

static void place_file(Layout *layout, size_t listed)
{
    const File *file = &layout->listing->items[listed];
    const char *rest = file->path + strlen(layout->outer);
    char *name = string_copy_part(rest, strcspn(rest, "/"));
    const char *below = rest + strlen(name) + (rest[strlen(name)] == '/');
    bool is_folder = *below || file->kind == FILE_FOLDER;
    if (is_skipped_name(name, is_folder)) {
        skip(layout, name);
        free(name);
        return;
    }
    SubmissionName parsed = submission_name_parse(name);
    Submission *submission = submission_for(layout, &parsed, name, is_folder);
    if (parsed.system == SYSTEM_BLACKBOARD && !parsed.file)
        read_receipt(submission, file);
    LIST_ADD(&submission->files, (SubmittedFile){listed, path_within(&parsed, file, below),
                                                 parsed.attempt, parsed.late});
    submission_name_free(&parsed);
    free(name);
}

static void read_gradescope_metadata(Layout *layout)
{
    char *path = string_format("%s" GRADESCOPE_METADATA, layout->outer);
    for (size_t i = 0; i < layout->listing->count; i++) {
        const File *file = &layout->listing->items[i];
        if (string_equal(file->path, path) &&
            !gradescope_parse(text_string(&file->bytes), file->bytes.length, &layout->submitters))
            strings_add(layout->notes, GRADESCOPE_METADATA " is damaged, so some entries are named "
                                                           "by number. Export the class again.");
    }
    free(path);
}

static void note_skipped(const Layout *layout)
{
    const Strings *names = &layout->skipped;
    Text note = {0};
    for (size_t i = 0; i < names->count; i++)
        text_format(&note, "%s%s", i ? ", " : "Not taken as submissions: ",
                    i < MAX_SKIPPED_NAMED ? names->items[i] : "and more");
    if (note.length)
        strings_add_owned(layout->notes, text_take(&note));
}

Submissions layout_class(const Files *listing, bool is_archive, Strings *notes)
{
    Layout layout = {
        .listing = listing, .outer = find_outer_folder(listing, is_archive), .notes = notes};
    read_gradescope_metadata(&layout);
    for (size_t i = 0; i < listing->count && layout.submissions.count <= MAX_ENTRIES; i++) {
        const File *file = &listing->items[i];
        if (file_name_is_ignored(file->path))
            continue;
        if (file->kind == FILE_OUTSIDE && notes->count < MAX_ENTRIES)
            strings_add_owned(notes, string_format("Left out %.200s: the path leads outside its "
                                                   "folder.",
                                                   file->path));
        else if (file->kind == FILE_OUTSIDE)
            continue;
        else if (string_starts_with(file->path, layout.outer) && file->path[strlen(layout.outer)])
            place_file(&layout, i);
        else if (file->kind != FILE_FOLDER)
            skip(&layout, file->path);
    }
    find_logins_without_receipts(&layout.submissions);
    settle_clashes(&layout.submissions);
    for (size_t i = 0; i < layout.submissions.count; i++) {
        Submission *submission = &layout.submissions.items[i];
        keep_latest_attempt(submission, notes);
        summarize_submitters(&submission->entry, submission->system);
    }
    note_skipped(&layout);
    free(layout.outer);
    submitter_list_free(&layout.submitters);
    index_free(&layout.by_key);
    strings_free(&layout.skipped);
    return layout.submissions;
}

void submissions_free(Submissions *submissions)
{
    for (size_t i = 0; i < submissions->count; i++) {
        Submission *submission = &submissions->items[i];
        free(submission->key);
        free(submission->top);
        entry_free(&submission->entry);
        for (size_t j = 0; j < submission->files.count; j++)
            free(submission->files.items[j].path);
        free(submission->files.items);
    }
    free(submissions->items);
    *submissions = (Submissions){0};
}
