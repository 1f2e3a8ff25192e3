#include "cli/folder_arguments.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "cli/console.h"

char *folder_command(const Folder *folder, const char *command)
{
    Text typed = {0};
    text_add_shell_word(&typed, program_invocation_name); /* we may not be on PATH */
    text_format(&typed, " %s ", command);
    text_add_shell_word(&typed, folder->path);
    char *clean = string_clean_line(typed.data);
    text_free(&typed);
    return clean;
}

static bool resembles(const Entry *entry, const char *name)
{
    return strcasestr(entry->name, name) ||
           (entry->display_name && strcasestr(entry->display_name, name));
}

bool folder_find_player(const Folder *folder, const char *name, size_t *place, Error *error)
{
    const Entries *entries = &folder->tournament.entries;
    const Entry *found = entries_find(entries, name);
    if (found) {
        *place = (size_t)(found - entries->items);
        return true;
    }
    for (size_t i = 0; *name && i < entries->count; i++)
        if (resembles(&entries->items[i], name))
            return fail_usage(error, "no entry is named '%.200s'. Did you mean '%s'?", name,
                              entries->items[i].name);
    char *command = folder_command(folder, "standings");
    error_set(error, STATUS_USAGE, "no entry is named '%.200s'. `%s` lists them", name, command);
    free(command);
    return false;
}
