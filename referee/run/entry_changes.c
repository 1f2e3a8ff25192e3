#include "run/entry_changes.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "intake/intake.h"
#include "os/files.h"

enum { NAMES_IN_A_NOTE = 20 };

#define ROSTER_FILE_LIMIT ((size_t)(16 * MIB))

static bool read_roster(Field *field, Error *error)
{
    const RunOptions *options = field->options;
    char *path =
        options->roster ? string_copy(options->roster) : path_join(options->out, "roster.csv");
    Text *file = &field->roster_file;
    bool is_fine = !options->roster && !path_exists(path);
    if (!is_fine && file_read(path, ROSTER_FILE_LIMIT, file, error)) {
        field->roster = roster_parse(text_string(file), file->length, error);
        is_fine = field->roster || fail_within(error, "the roster %s", path);
    }
    free(path);
    return is_fine;
}

static bool take_named(NamedEntry named, const char *store, Entry *entry, Error *error)
{
    *entry = (Entry){0};
    bool is_taken = named.as == NAMED_COMMAND
                        ? intake_command(named.argument, entry, error)
                        : intake_argument(store, named.argument, entry, error);
    entry->is_opponent = named.as == NAMED_OPPONENT;
    return is_taken;
}

/* `--against NAME` may point at an entry that is stored, or is named elsewhere on the line. */
static Entry *opponent_by_name(const Entries *entries, NamedEntry named)
{
    bool is_name = named.as == NAMED_OPPONENT && !path_exists(named.argument);
    return is_name ? entries_find(entries, named.argument) : NULL;
}

/* Or at a submission, which is known only once the class has been read. */
static bool may_be_in_class(const Field *field, NamedEntry named)
{
    return named.as == NAMED_OPPONENT && field->options->classes.count > 0 &&
           !field->options->stays_up && !strpbrk(named.argument, "@=/") &&
           !path_exists(named.argument);
}

static bool check_named(Field *field, NamedEntry named, Error *error)
{
    if (may_be_in_class(field, named) || opponent_by_name(&field->named, named) ||
        opponent_by_name(&field->tournament->entries, named))
        return true;
    Entry entry;
    bool is_fine = take_named(named, NULL, &entry, error) &&
                   (!entries_find(&field->named, entry.name) ||
                    fail_usage(error,
                               "two entries are named '%s'. Give one of them another name, "
                               "as in: other=%.200s",
                               entry.name, named.argument));
    if (is_fine)
        entries_put(&field->named, entry);
    else
        entry_free(&entry);
    return is_fine;
}

bool field_open(Field *field, const RunOptions *options, Tournament *tournament, Error *error)
{
    *field = (Field){.options = options, .tournament = tournament};
    for (size_t i = 0; i < options->named.count; i++)
        if (!check_named(field, options->named.items[i], error))
            return false;
    for (size_t i = 0; i < options->classes.count; i++)
        if (!path_exists(options->classes.items[i]))
            return fail_usage(error,
                              "--class %s: %m. Name the course system's download, or a "
                              "folder of submissions",
                              options->classes.items[i]);
    if (field->named.count > MAX_ENTRIES)
        return tournament_check_size(&(Tournament){.entries = field->named}, error);
    return read_roster(field, error);
}

static void forget_changes(Field *field)
{
    strings_free(&field->joined);
    strings_free(&field->replaced);
    strings_free(&field->left);
}

void field_close(Field *field)
{
    entries_free(&field->named);
    if (field->roster)
        roster_free(field->roster);
    text_free(&field->roster_file);
    strings_free(&field->unmatched);
    forget_changes(field);
}

static void inherit(Entry *entry, const Entry *stored)
{
    entry->is_opponent |= stored->is_opponent;
    string_replace(&entry->unknown_members, stored->unknown_members);
    if (stored->student_id || !entry->display_name) {
        string_replace(&entry->display_name, stored->display_name);
        string_replace(&entry->student_id, stored->student_id);
    }
    if (!entry->user_id)
        string_replace(&entry->user_id, stored->user_id);
    if (string_equal(entry->fingerprint, stored->fingerprint)) {
        string_replace(&entry->language, stored->language);
        string_replace(&entry->problem, stored->problem);
    }
}

static bool is_dropped(const Field *field, const char *name)
{
    for (size_t i = 0; i < field->options->drops.count; i++)
        if (strcmp(field->options->drops.items[i], name) == 0)
            return true;
    return false;
}

static void join(Field *field, Entry entry)
{
    Entries *entries = &field->tournament->entries;
    const Entry *stored = entries_find(entries, entry.name);
    if (is_dropped(field, entry.name)) {
        entry_free(&entry);
        return;
    }
    if (!stored)
        strings_add(&field->joined, entry.name);
    else if (!string_equal(stored->fingerprint, entry.fingerprint))
        strings_add(&field->replaced, entry.name);
    if (stored)
        inherit(&entry, stored);
    entries_put(entries, entry);
}

static void leave(Field *field, const char *name)
{
    strings_add(&field->left, name);
    entries_remove(&field->tournament->entries, field->left.items[field->left.count - 1]);
}

bool field_add_named(Field *field, const char *store, Error *error)
{
    Entries *entries = &field->tournament->entries;
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].kind == ENTRY_BUILTIN && intake_refresh_builtin(&entries->items[i]))
            strings_add(&field->replaced, entries->items[i].name);

    for (size_t i = 0; i < field->options->named.count; i++) {
        NamedEntry named = field->options->named.items[i];
        if (opponent_by_name(entries, named) || may_be_in_class(field, named))
            continue;
        Entry entry;
        if (!take_named(named, store, &entry, error)) {
            entry_free(&entry);
            return false;
        }
        join(field, entry);
    }
    return true;
}

bool field_mark_opponents(Field *field, Error *error)
{
    for (size_t i = 0; i < field->options->named.count; i++) {
        NamedEntry named = field->options->named.items[i];
        Entry *opponent = opponent_by_name(&field->tournament->entries, named);
        if (opponent)
            opponent->is_opponent = true;
        else if (may_be_in_class(field, named))
            return fail_usage(error,
                              "--against %.200s: no file and no entry has that name. "
                              "--dry-run lists the entries",
                              named.argument);
    }
    return true;
}

/* A student's `random.py` must neither displace the instructor's @random nor be lost. */
static void avoid_clash(const Field *field, Entry *submission)
{
    const Entry *other = entries_find(&field->tournament->entries, submission->name);
    bool is_ours =
        other && !other->from_class && (other->kind != ENTRY_FILES || other->is_opponent);
    if (is_ours || entries_find(&field->named, submission->name)) {
        char *name = string_format(
            "%.*s-class",
            (int)utf8_fit(submission->name, strlen(submission->name), MAX_NAME_BYTES - 6),
            submission->name);
        free(submission->name);
        submission->name = name;
    }
}

static void join_class(Field *field, Entries *submissions, Strings *names)
{
    intake_keep_names(&field->tournament->entries, submissions);
    for (size_t i = 0; i < submissions->count; i++) {
        Entry submission = entry_copy(&submissions->items[i]);
        avoid_clash(field, &submission);
        const Entry *stored = entries_find(&field->tournament->entries, submission.name);
        if (stored && !stored->from_class &&
            !string_equal(stored->fingerprint, submission.fingerprint))
            console_warn("the class's version of %s replaces the one that was named by hand. To "
                         "undo that, name that one again, without --class.",
                         submission.name);
        strings_add(names, submission.name);
        join(field, submission);
    }
    entries_free(submissions);
}

void field_add_class(Field *field, Entries *submissions)
{
    Strings names = {0};
    join_class(field, submissions, &names);
    strings_free(&names);
}

bool field_replace_class(Field *field, Entries *submissions, const Strings *unsettled, Error *error)
{
    Entries *entries = &field->tournament->entries;
    Entries before = {0};
    for (size_t i = 0; i < entries->count; i++)
        LIST_ADD(&before, entry_copy(&entries->items[i]));

    Strings present = {0};
    join_class(field, submissions, &present);
    for (size_t i = entries->count; i-- > 0;) {
        const Entry *entry = &entries->items[i];
        if (entry->from_class && !strings_contain(&present, entry->name) &&
            !strings_contain(unsettled, entry->name))
            leave(field, entry->name);
    }
    strings_free(&present);

    bool fits = tournament_check_size(field->tournament, error);
    entries_free(fits ? &before : entries);
    if (!fits) {
        *entries = before;
        forget_changes(field);
    }
    return fits;
}

void field_drop(Field *field)
{
    const Words *drops = &field->options->drops;
    for (size_t i = 0; i < drops->count; i++) {
        /* No error, since the same command must be able to finish an interrupted run. */
        if (entries_find(&field->tournament->entries, drops->items[i]))
            leave(field, drops->items[i]);
        else
            console_warn(
                "--drop %s: no stored entry has that name. `referee standings` lists them.",
                drops->items[i]);
    }
}

static void note_names(const char *heading, const Strings *names)
{
    Text list = {0};
    for (size_t i = 0; i < names->count && i < NAMES_IN_A_NOTE; i++)
        text_format(&list, "%s%s", i ? ", " : "", names->items[i]);
    if (names->count > NAMES_IN_A_NOTE)
        text_format(&list, " and %zu more", names->count - NAMES_IN_A_NOTE);
    if (names->count > 0)
        console_note("%s: %s", heading, text_string(&list));
    text_free(&list);
}

void field_apply_roster(Field *field)
{
    Tournament *tournament = field->tournament;
    if (!field->roster)
        return;
    strings_free(&field->unmatched);
    students_free(&tournament->missing);
    roster_apply(field->roster, &tournament->entries, &tournament->missing, &field->unmatched);
}

bool field_store_roster(const Field *field, Error *error)
{
    if (!field->options->roster)
        return true;
    char *path = path_join(field->options->out, "roster.csv");
    bool is_stored =
        file_replace(path, text_string(&field->roster_file), field->roster_file.length, error);
    free(path);
    return is_stored;
}

bool field_has_changed(const Field *field)
{
    return field->joined.count + field->replaced.count + field->left.count > 0;
}

void field_report(Field *field, bool is_news)
{
    if (is_news && field->options->dry_run && field_has_changed(field))
        console_note("Without --dry-run, the field would change:");
    if (is_news) {
        note_names("Added", &field->joined);
        note_names("Replaced by a changed version, whose games are played anew", &field->replaced);
        note_names("Dropped", &field->left);
    }
    forget_changes(field);
}
