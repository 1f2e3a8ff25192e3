#include "protocol/game_json.h"

#include <limits.h>

#include "base/json_write.h"
#include "rules/options.h"

void game_json_write(Text *out, const Game *game, const Options *options)
{
    json_string(out, "game", game->name);
    json_open_object(out, "options");
    for (int i = 0; i < game->option_count; i++)
        json_int(out, game->options[i].name, options->values[i]);
    json_close_object(out);
}

bool game_json_read(const cJSON *object, const Game **game, Options *options, Error *error)
{
    const char *name = json_get_string(object, "game");
    if (!name)
        return fail_usage(error, "\"game\" is missing");
    *game = game_find(name, error);
    if (!*game)
        return false;

    *options = options_preset(*game);
    const cJSON *given = json_get(object, "options");
    for (int i = 0; i < (*game)->option_count; i++) {
        const char *key = (*game)->options[i].name;
        if (json_get(given, key) &&
            !json_get_int(given, key, INT_MIN, INT_MAX, &options->values[i]))
            return fail_usage(error, "the option \"%s\" is not a whole number", key);
    }
    return options_check(*game, options, error);
}

bool game_json_read_moves(const cJSON *moves, History *history, Error *error)
{
    if (!cJSON_IsArray(moves))
        return fail_usage(error, "the list of moves is missing");
    for (const cJSON *item = moves->child; item; item = item->next) {
        int64_t move = 0;
        if (!json_as_int(item, INT_MIN, INT_MAX, &move))
            return fail_usage(error, "ply %d is not a whole number", history->length + 1);
        if (!history_try(history, (Move)move, error))
            return fail_within(error, "ply %d", history->length + 1);
    }
    return true;
}

void game_json_write_states(Text *out, const History *history)
{
    json_open_array(out, "states");
    Position position = history->game->start(&history->options);
    history->game->write_state(&position, out);
    for (int i = 0; i < history->length; i++) {
        history->game->play(&position, history->moves[i]);
        json_key(out, NULL);
        history->game->write_state(&position, out);
    }
    json_close_array(out);
}
