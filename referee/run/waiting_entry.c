#include "run/waiting_entry.h"

#include <stdlib.h>
#include <string.h>

#include "builder/toolchain.h"

/* As builder/toolchain.c names one that is lacking, and builder/sample.c one that is broken. */
static bool names_tool(const char *message, const char *command)
{
    char *lacking = string_format(" needs %s, ", command);
    char *broken = string_format(" a working %s ", command);
    bool is_named = strstr(message, lacking) || strstr(message, broken);
    free(lacking);
    free(broken);
    return is_named;
}

/* The message has paths and a real name in it, so the public gets only a word of our own. */
static const char *public_cause(const Error *build_error)
{
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++)
        if (names_tool(build_error->message, tool_command(kind)))
            return tool_command(kind);
    return WAITS_FOR_A_FIX;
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
