#include "run/waiting_entry.h"

#include <stdlib.h>
#include <string.h>

#include "builder/toolchain.h"

/* The message has paths and a real name in it, so the public gets only a word of our own. */
static const char *public_cause(const Error *build_error)
{
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++) {
        char *phrase = string_format(" needs %s, which is not on", tool_command(kind));
        bool is_lacking = strstr(build_error->message, phrase) != NULL;
        free(phrase);
        if (is_lacking)
            return tool_command(kind);
    }
    return WAITS_FOR_A_FIX;
}

void waiting_entry_note(Entry *entry, const Error *build_error, const Notifier *notifier)
{
    const char *cause = build_error ? public_cause(build_error) : NULL;
    if (cause && !string_equal(cause, entry->waits_for))
        notifier->warn("%s. Until then it waits, and loses no game.", build_error->message);
    string_replace(&entry->waits_for, cause);
}

void waiting_entries_forget(Entries *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        string_replace(&entries->items[i].waits_for, NULL);
}
