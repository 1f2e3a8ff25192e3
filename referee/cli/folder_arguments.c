#include "cli/folder_arguments.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_read.h"
#include "base/unicode.h"
#include "cli/console.h"

char *stored_command(const Folder *folder, const char *command)
{
    Text typed = {0};
    text_add_shell_word(&typed, program_invocation_name); /* we may not be on PATH */
    text_format(&typed, " %s ", command);
    text_add_shell_word(&typed, folder->path);
    Text clean = {0};
    text_add_clean_line(&clean, typed.data, typed.length);
    text_free(&typed);
    return text_take(&clean);
}

static bool resembles(const Entry *entry, const char *name)
{
    return strcasestr(entry->name, name) ||
           (entry->display_name && strcasestr(entry->display_name, name));
}

bool stored_find_player(const Folder *folder, const char *name, size_t *place, Error *error)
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
    char *command = stored_command(folder, "standings");
    error_set(error, STATUS_USAGE, "no entry is named '%.200s'. `%s` lists them", name, command);
    free(command);
    return false;
}

int stored_seat_of(const Pairing *pairing, size_t place)
{
    return pairing->entries[0] == place ? 1 : pairing->entries[1] == place ? 2 : 0;
}

bool stored_is_scheduled(const Folder *folder, GameId id)
{
    for (size_t i = 0; i < folder->schedule.count; i++)
        if (folder->schedule.items[i].id == id)
            return true;
    return false;
}

typedef struct {
    Label id;
    int attempt;
    char *why;
} VoidSearch;

static bool look_for_void(void *context, const LogLine *line, Error *error)
{
    (void)error;
    VoidSearch *search = context;
    if (!memmem(line->bytes, line->length, search->id.text, strlen(search->id.text)))
        return true;
    cJSON *event = json_parse(line->bytes, line->length);
    const char *why = json_get_string(event, "why");
    if (why && *why && string_equal(json_get_string(event, "type"), "void") &&
        string_equal(json_get_string(event, "id"), search->id.text) &&
        cJSON_GetNumberValue(json_get(event, "attempt")) == search->attempt)
        string_replace(&search->why, why);
    cJSON_Delete(event);
    return true;
}

char *stored_void_reason(const Folder *folder, GameId id, int attempt)
{
    VoidSearch search = {.id = game_id_label(id), .attempt = attempt};
    Error ignored; /* the game can be shown without it */
    log_file_read(folder->log, look_for_void, &search, &ignored);
    return search.why;
}

bool stored_read_replay(const Folder *folder, const Result *result, Text *line,
                        ReplayedGame *replay, Error *error)
{
    replay->record = NULL;
    if (!folder_read_record(folder, result, line, error))
        return false;
    if (replayed_game_parse(replay, text_string(line), line->length, error))
        return true;
    error->status = STATUS_NO;
    return fail_within(error, "the record of game %s is bad (`referee void` has it played again)",
                       game_id_label(result->id).text);
}
