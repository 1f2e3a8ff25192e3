#include "run/waiting_entry.h"

/* The message has paths and a real name in it, so the public gets only a word of our own. */
static const char *public_cause(const Error *build_error)
{
    return build_error->lacking_tool ? build_error->lacking_tool : WAITS_FOR_A_FIX;
}

void waiting_entry_note(Entry *entry, const Error *build_error, const Notifier *notifier)
{
    const char *cause = build_error ? public_cause(build_error) : NULL;
    if (cause && !string_equal(cause, entry->waits_for))
        notifier->warn("%s. Until then %s waits, and loses no game.", build_error->message,
                       entry->name);
    string_replace(&entry->waits_for, cause);
}

void waiting_entries_forget(Entries *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        string_replace(&entries->items[i].waits_for, NULL);
}
