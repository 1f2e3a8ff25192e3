#include "store/stored_game.h"

#include <string.h>

static const Pairing *find_pairing(const Folder *folder, GameId id)
{
    for (size_t i = 0; i < folder->schedule.count; i++)
        if (folder->schedule.items[i].id == id)
            return &folder->schedule.items[i];
    return NULL;
}

const Question *stored_game_question(const Folder *folder, GameId id)
{
    const Pairing *pairing = find_pairing(folder, id);
    return pairing && pairing_is_exam(pairing) ? pairing_question(&folder->tournament, pairing)
                                               : NULL;
}

int stored_game_stage(const Folder *folder, GameId id)
{
    const Pairing *pairing = folder->tournament.drawn_format ? find_pairing(folder, id) : NULL;
    return pairing ? pairing->stage : 0;
}

bool stored_game_is_scheduled(const Folder *folder, GameId id)
{
    return find_pairing(folder, id) != NULL;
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

char *stored_game_void_reason(const Folder *folder, GameId id, int attempt)
{
    VoidSearch search = {.id = game_id_label(id), .attempt = attempt};
    Error ignored; /* the game can be shown without it */
    log_file_read(folder->log, look_for_void, &search, &ignored);
    return search.why;
}

static bool fail_as_bad_record(const Result *result, Error *error)
{
    if (error->is_of_rules)
        return false;
    error->status = STATUS_NO;
    return fail_within(error, "the record of game %s is bad (`referee void` has it played again)",
                       game_id_label(result->id).text);
}

bool stored_game_read(const Folder *folder, const Result *result, ReplayedGame *replay,
                      Error *error)
{
    Text line = {0};
    replay->record = NULL;
    bool is_read = folder_read_record(folder, result, &line, error) &&
                   (replayed_game_parse(replay, text_string(&line), line.length, error) ||
                    fail_as_bad_record(result, error));
    text_free(&line);
    return is_read;
}

bool stored_game_play(const Folder *folder, const Result *result, ReplayedGame *replay,
                      Error *error)
{
    return stored_game_read(folder, result, replay, error) &&
           (replayed_game_play(replay, folder->tournament.settings.game, error) ||
            fail_as_bad_record(result, error));
}
