#include "run/class_updates.h"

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

static void on_scan(void *owner, ClassScan *scan)
{
    ClassUpdates *updates = owner;
    bool was_awaiting = updates->is_awaiting_files;
    updates->is_awaiting_files = must_await_files(updates, scan);
    if (updates->is_awaiting_files && !was_awaiting)
        updates->session->notifier->note(
            "The class has just changed. It is read once its files stop changing.");
    if (updates->is_awaiting_files)
        return;
    bool is_first = !updates->has_scanned;
    updates->has_scanned = true;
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
