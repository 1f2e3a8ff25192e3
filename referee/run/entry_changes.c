#include "run/entry_changes.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "intake/course_files.h"
#include "intake/intake.h"
#include "intake/stored_names.h"
#include "intake/stored_versions.h"
#include "os/files.h"
#include "tournament/builtin.h"
#include "uploads/uploads.h"

enum { NAMES_IN_A_NOTE = 20 };

static bool take_named(const EntryChanges *changes, NamedEntry named, const char *store,
                       Entry *entry, Error *error)
{
    *entry = (Entry){0};
    Strings notes = {0};
    bool is_taken = named.as == NAMED_COMMAND
                        ? intake_command(named.argument, entry, error)
                        : intake_argument(store, named.argument, entry, &notes, error);
    for (size_t i = 0; i < notes.count; i++)
        changes->options->notifier->note("%s", notes.items[i]);
    strings_free(&notes);
    entry->is_opponent = named.as == NAMED_OPPONENT;
    return is_taken && (entry->kind != ENTRY_BUILTIN ||
                        builtin_check_depth(&changes->tournament->settings, entry->source, error));
}

/* `--against NAME` may point at an entry that is stored, or is named elsewhere on the line. */
static Entry *opponent_by_name(const Entries *entries, NamedEntry named)
{
    bool is_name = named.as == NAMED_OPPONENT && !path_exists(named.argument);
    return is_name ? entries_find(entries, named.argument) : NULL;
}

/* Or at a submission, which is known only once the class has been read. */
static bool may_be_in_class(const EntryChanges *changes, NamedEntry named)
{
    return named.as == NAMED_OPPONENT && changes->options->classes.count > 0 &&
           !changes->options->stays_up && !strpbrk(named.argument, "@=/") &&
           !path_exists(named.argument);
}

static bool check_named(EntryChanges *changes, NamedEntry named, Error *error)
{
    if (may_be_in_class(changes, named) || opponent_by_name(&changes->named, named) ||
        opponent_by_name(&changes->tournament->entries, named))
        return true;
    Entry entry;
    bool is_fine = take_named(changes, named, NULL, &entry, error) &&
                   (!entries_find(&changes->named, entry.name) ||
                    fail_usage(error,
                               "two entries are named '%s'. Give one of them another name, "
                               "as in: other=%.200s",
                               entry.name, named.argument));
    if (is_fine)
        entries_put(&changes->named, entry);
    else
        entry_free(&entry);
    return is_fine;
}

bool entry_changes_open(EntryChanges *changes, const RunOptions *options, Tournament *tournament,
                        Error *error)
{
    *changes = (EntryChanges){.options = options, .tournament = tournament};
    for (size_t i = 0; i < options->named.count; i++)
        if (!check_named(changes, options->named.items[i], error))
            return false;
    for (size_t i = 0; i < options->classes.count; i++)
        if (!path_exists(options->classes.items[i]))
            return fail_usage(error,
                              "--class %s: %m. Name the course system's download, or a "
                              "folder of submissions",
                              options->classes.items[i]);
    if (changes->named.count > MAX_ENTRIES)
        return tournament_check_size(&(Tournament){.entries = changes->named}, error);
    return entry_students_open(&changes->students, options, tournament, error);
}

static void forget_changes(EntryChanges *changes)
{
    strings_free(&changes->joined);
    strings_free(&changes->replaced);
    strings_free(&changes->left);
}

void entry_changes_close(EntryChanges *changes)
{
    entries_free(&changes->named);
    strings_free(&changes->barred);
    entry_students_close(&changes->students);
    forget_changes(changes);
}

static void warn_of_barred(EntryChanges *changes, const Entry *entry, const char *outcome)
{
    char *key = string_format("%s\n%s\n%s", entry->name, entry->fingerprint, outcome);
    if (!strings_contain(&changes->barred, key)) {
        strings_add(&changes->barred, key);
        changes->options->notifier->warn("%s %s, since the field was fixed when stage 1 was drawn. "
                                         "To start again, name a new folder with --out.",
                                         entry->name, outcome);
    }
    free(key);
}

void entry_changes_join(EntryChanges *changes, Entry entry)
{
    Entries *entries = &changes->tournament->entries;
    const Entry *stored = entries_find(entries, entry.name);
    if (words_contain(&changes->options->drops, entry.name)) {
        entry_free(&entry);
        return;
    }
    bool is_by_hand = !entry.course_system;
    course_files_lay_over(changes->tournament->course_files, &entry);
    bool is_change = !stored || !string_equal(stored->fingerprint, entry.fingerprint);
    if (is_change && entry_changes_are_barred(changes)) {
        warn_of_barred(changes, &entry,
                       stored ? "has a new version that does not enter"
                              : "comes too late to enter");
        entry_free(&entry);
        return;
    }
    if (is_change)
        strings_add(stored ? &changes->replaced : &changes->joined, entry.name);
    if (stored)
        entry_inherit(&entry, stored);
    /* Mending a student's slip is no reason to waive their penalty. */
    entry.late |= stored && stored->late && changes->tournament->grading.is_on && is_by_hand;
    entries_put(entries, entry);
}

void entry_changes_leave(EntryChanges *changes, const char *name)
{
    if (entry_changes_are_barred(changes)) {
        warn_of_barred(changes, entries_find(&changes->tournament->entries, name),
                       "has left the class but stays in");
        return;
    }
    strings_add(&changes->left, name);
    entries_remove(&changes->tournament->entries, changes->left.items[changes->left.count - 1]);
}

bool entry_changes_add_named(EntryChanges *changes, const char *store, Error *error)
{
    Entries *entries = &changes->tournament->entries;
    for (size_t i = 0; i < entries->count && !entry_changes_are_barred(changes); i++)
        if (entries->items[i].kind == ENTRY_BUILTIN && intake_refresh_builtin(&entries->items[i]))
            strings_add(&changes->replaced, entries->items[i].name);

    for (size_t i = 0; i < changes->options->named.count; i++) {
        NamedEntry named = changes->options->named.items[i];
        if (opponent_by_name(entries, named) || may_be_in_class(changes, named))
            continue;
        Entry entry;
        if (!take_named(changes, named, store, &entry, error)) {
            entry_free(&entry);
            return false;
        }
        entry_changes_join(changes, entry);
    }
    return true;
}

bool entry_changes_mark_opponents(EntryChanges *changes, Error *error)
{
    for (size_t i = 0; i < changes->options->named.count; i++) {
        NamedEntry named = changes->options->named.items[i];
        Entry *opponent = opponent_by_name(&changes->tournament->entries, named);
        if (opponent)
            opponent->is_opponent = true;
        else if (may_be_in_class(changes, named))
            return fail_usage(error,
                              "--against %.200s: no file and no entry has that name. "
                              "--dry-run lists the entries",
                              named.argument);
    }
    return true;
}

/* A student's `random.py` must neither displace the instructor's @random nor be lost. */
static void avoid_clash(const EntryChanges *changes, Entry *submission)
{
    const Entry *other = entries_find(&changes->tournament->entries, submission->name);
    bool is_ours =
        other && !other->from_class &&
        (other->kind != ENTRY_FILES || other->is_opponent || entry_was_uploaded_here(other));
    if (is_ours || entries_find(&changes->named, submission->name)) {
        char *name = string_format(
            "%.*s-class",
            (int)utf8_fit(submission->name, strlen(submission->name), MAX_NAME_BYTES - 6),
            submission->name);
        free(submission->name);
        submission->name = name;
    }
}

static void join_class(EntryChanges *changes, Entries *submissions, Strings *names)
{
    keep_stored_names(&changes->tournament->entries, submissions);
    keep_stored_versions(changes->options->out, &changes->tournament->entries, submissions);
    for (size_t i = 0; i < submissions->count; i++) {
        Entry submission = entry_copy(&submissions->items[i]);
        avoid_clash(changes, &submission);
        const Entry *stored = entries_find(&changes->tournament->entries, submission.name);
        if (stored && !stored->from_class && !entry_changes_are_barred(changes) &&
            !string_equal(entry_own_fingerprint(stored), submission.fingerprint))
            changes->options->notifier->warn(
                "the class's version of %s replaces the one that was named by hand. To "
                "undo that, name that one again, without --class.",
                submission.name);
        strings_add(names, submission.name);
        entry_changes_join(changes, submission);
    }
    entries_free(submissions);
}

static void note_names(const EntryChanges *changes, const char *heading, const Strings *names)
{
    Text list = {0};
    for (size_t i = 0; i < names->count && i < NAMES_IN_A_NOTE; i++)
        text_format(&list, "%s%s", i ? ", " : "", names->items[i]);
    if (names->count > NAMES_IN_A_NOTE)
        text_format(&list, " and %zu more", names->count - NAMES_IN_A_NOTE);
    if (names->count > 0)
        changes->options->notifier->note("%s: %s", heading, text_string(&list));
    text_free(&list);
}

static void note_left_over(const EntryChanges *changes, const Strings *present)
{
    const Entries *entries = &changes->tournament->entries;
    Strings names = {0};
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].from_class && !strings_contain(present, entries->items[i].name))
            strings_add(&names, entries->items[i].name);
    note_names(changes,
               "Not in this --class, and graded as they were stored (for another assignment, use a "
               "new --out)",
               &names);
    strings_free(&names);
}

void entry_changes_add_class(EntryChanges *changes, Entries *submissions)
{
    Strings names = {0};
    join_class(changes, submissions, &names);
    if (changes->options->grading && changes->options->classes.count > 0)
        note_left_over(changes, &names);
    strings_free(&names);
}

bool entry_changes_replace_class(EntryChanges *changes, Entries *submissions,
                                 const Strings *unsettled, Error *error)
{
    Entries *entries = &changes->tournament->entries;
    Entries before = {0};
    for (size_t i = 0; i < entries->count; i++)
        LIST_ADD(&before, entry_copy(&entries->items[i]));

    Strings present = {0};
    join_class(changes, submissions, &present);
    for (size_t i = entries->count; i-- > 0;) {
        const Entry *entry = &entries->items[i];
        if (entry->from_class && !entry->taken_from && !strings_contain(&present, entry->name) &&
            !strings_contain(unsettled, entry->name))
            entry_changes_leave(changes, entry->name);
    }
    strings_free(&present);

    bool fits = tournament_check_size(changes->tournament, error);
    entries_free(fits ? &before : entries);
    if (!fits) {
        *entries = before;
        forget_changes(changes);
    }
    return fits;
}

void entry_changes_drop(EntryChanges *changes, const Entries *earlier)
{
    const Words *drops = &changes->options->drops;
    for (size_t i = 0; i < drops->count; i++) {
        /* No error, since the same command must be able to finish an interrupted run. */
        if (entries_find(&changes->tournament->entries, drops->items[i]))
            entry_changes_leave(changes, drops->items[i]);
        else if (!entries_find(earlier, drops->items[i]))
            changes->options->notifier->warn(
                "--drop %s: no stored entry has that name. `referee standings` lists them.",
                drops->items[i]);
    }
}

bool entry_changes_any(const EntryChanges *changes)
{
    return changes->joined.count + changes->replaced.count + changes->left.count > 0;
}

void entry_changes_report(EntryChanges *changes, bool is_news)
{
    if (is_news && changes->options->dry_run && entry_changes_any(changes))
        changes->options->notifier->note("Without --dry-run, the entries would change:");
    if (is_news) {
        note_names(changes, "Added", &changes->joined);
        note_names(changes, "Replaced by a changed version, whose games are played anew",
                   &changes->replaced);
        note_names(changes, "Dropped", &changes->left);
    }
    forget_changes(changes);
}
