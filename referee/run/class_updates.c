#include "run/class_updates.h"

#include "os/files.h"
#include "player/path_modes.h"
#include "player/warden_client.h"

static void say_once(ClassUpdates *updates, Strings *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        if (!strings_contain(&updates->said, notes->items[i]))
            updates->session->notifier->note("%s", notes->items[i]);
    strings_free(&updates->said);
    updates->said = *notes;
    *notes = (Strings){0};
}

static void take_scan(ClassUpdates *updates, bool is_first)
{
    Setup *setup = &updates->session->setup;
    bool has_changed = entry_changes_any(&setup->changes);
    entry_changes_report(&setup->changes, !(is_first && setup->folder.is_new));
    entry_students_update(&setup->changes.students);
    if (has_changed)
        folder_reschedule(&setup->folder);
    Error error;
    if (!folder_store(&setup->folder, &error)) {
        session_fail(updates->session, &error);
        return;
    }
    updates->on_stored(updates->session->owner);
    if (has_changed || is_first)
        session_update(updates->session);
}

/* Without an archive that is still arriving, we cannot tell which versions count. And a class that
 * was copied just before we started must not begin, and even end, without its newest entries. */
static bool must_await_files(const ClassUpdates *updates, const ClassScan *scan)
{
    bool lacks_first_entries =
        !updates->has_scanned && scan->is_early && scan->unsettled.names.count > 0;
    return scan->is_read && (scan->unsettled.whole_class || lacks_first_entries);
}

static bool is_from_any(const Entry *entry, const Strings *classes)
{
    for (size_t i = 0; entry->source && i < classes->count; i++)
        if (path_is_within(entry->source, classes->items[i]))
            return true;
    return false;
}

/* A share that is not mounted looks like a class that everyone has left. So the entries of an empty
 * class are held as they are, like ones that are still arriving. */
static void hold_emptied(const Setup *setup, ClassScan *scan)
{
    const Entries *entries = &setup->folder.tournament.entries;
    bool are_all_emptied = scan->emptied.count == setup->options->classes.count;
    bool holds_any = false;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *stored = &entries->items[i];
        if (!stored->from_class || stored->taken_from ||
            !(are_all_emptied || is_from_any(stored, &scan->emptied)))
            continue;
        const Entry *found = entries_find(&scan->submissions, stored->name);
        if (found && (is_from_any(found, &scan->emptied) ||
                      string_equal(found->fingerprint, entry_own_fingerprint(stored))))
            continue; /* it is back, or was moved to another class */
        entries_remove(&scan->submissions, stored->name);
        strings_add(&scan->unsettled.names, stored->name);
        holds_any = true;
    }
    if (holds_any)
        strings_add(
            &scan->notes,
            "The entries of a class that is suddenly empty stay as they are. Check that its "
            "drive is mounted. To remove one, start again with --drop NAME.");
}

/* A fresh download in place of the old one has the usual modes again. */
static void note_if_readable(const Setup *setup, ClassScan *scan)
{
    GuardedPaths paths = {.classes = setup->options->classes};
    Error open;
    if (wardens_rely_on_modes() && !path_modes_check_closed(&paths, &open))
        strings_add_owned(&scan->notes, string_format("The class is open again: %s", open.message));
}

static void on_scan(void *owner, ClassScan *scan)
{
    ClassUpdates *updates = owner;
    if (session_stop_if_disturbed(updates->session))
        return;
    bool was_awaiting = updates->is_awaiting_files;
    updates->is_awaiting_files = must_await_files(updates, scan);
    if (updates->is_awaiting_files && !was_awaiting)
        updates->session->notifier->note(
            "The class has just changed. It is read once its files stop changing.");
    if (updates->is_awaiting_files)
        return;
    bool is_first = !updates->has_scanned;
    updates->has_scanned = true;
    note_if_readable(&updates->session->setup, scan);
    if (scan->is_read)
        hold_emptied(&updates->session->setup, scan);
    bool is_taken = scan->is_read && entry_changes_replace_class(
                                         &updates->session->setup.changes, &scan->submissions,
                                         &scan->unsettled.names, &scan->error);
    if (!is_taken && !is_first)
        strings_add_owned(&scan->notes,
                          string_format("The entries stay as they are: %s", scan->error.message));
    say_once(updates, &scan->notes);
    if (is_taken)
        take_scan(updates, is_first);
    else if (is_first)
        session_fail(updates->session, &scan->error);
}

void class_updates_open(ClassUpdates *updates, Session *session, void (*on_stored)(void *owner))
{
    const Words *classes = &session->setup.options->classes;
    *updates = (ClassUpdates){.session = session, .on_stored = on_stored};
    updates->watch = class_watch_open(&session->loop.uv, session->setup.store, classes->items,
                                      classes->count, on_scan, updates);
}

void class_updates_close(ClassUpdates *updates)
{
    if (updates->watch)
        class_watch_close(updates->watch);
    strings_free(&updates->said);
}
