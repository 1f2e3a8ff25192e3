#include "protocol/game_json.h"

#include <limits.h>
#include <stdio.h>
#include <strings.h>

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

bool game_json_read(const cJSON *object, const Game *game, Options *options, Error *error)
{
    const char *name = json_get_string(object, "game");
    if (!name)
        return fail_usage(error, "\"game\" is missing");
    if (strcasecmp(name, game->name) != 0)
        return fail_usage(error, "the game is '%.60s', not %s", name, game->name);

    *options = options_preset(game);
    const cJSON *given = json_get(object, "options");
    for (int i = 0; i < game->option_count; i++) {
        const char *key = game->options[i].name;
        if (json_get(given, key) &&
            !json_get_int(given, key, INT_MIN, INT_MAX, &options->values[i]))
            return fail_usage(error, "the option \"%s\" is not a whole number", key);
    }
    return options_check(game, options, error);
}

bool game_json_read_move(const cJSON *item, const Game *game, Label *word)
{
    int64_t number = 0;
    if (json_as_int(item, INT_MIN, INT_MAX, &number))
        snprintf(word->text, sizeof word->text, "%d", (int)number);
    else if (!game->has_digit_moves && cJSON_IsString(item) && is_move_word(item->valuestring))
        snprintf(word->text, sizeof word->text, "%s", item->valuestring);
    else
        return false;
    return true;
}

bool game_json_read_moves(const cJSON *moves, History *history, Error *error)
{
    if (!cJSON_IsArray(moves))
        return fail_usage(error, "the list of moves is missing");
    for (const cJSON *item = moves->child; item; item = item->next) {
        Label word;
        if (!game_json_read_move(item, history->game, &word))
            return fail_usage(error, "ply %d is not a %s", history->length + 1,
                              history->game->has_digit_moves ? "whole number" : "move");
        if (!history_try(history, word.text, error))
            return fail_within(error, "ply %d", history->length + 1);
    }
    return true;
}

static void write_each_position(Text *out, const char *key, const History *history,
                                void (*write)(const History *, Text *))
{
    History line = history_start(history->game, &history->options);
    json_open_array(out, key);
    write(&line, out);
    for (int i = 0; i < history->length; i++) {
        history_play(&line, history->moves[i]);
        json_key(out, NULL);
        write(&line, out);
    }
    json_close_array(out);
}

void game_json_write_states(Text *out, const History *history)
{
    write_each_position(out, "states", history, history->game->write_state);
    if (history->game->write_picture)
        write_each_position(out, "pictures", history, history->game->write_picture);
}
