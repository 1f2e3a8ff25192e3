/* The "game" and "options" members, which messages, records and tournaments all hold. */
#pragma once

#include "base/json_read.h"
#include "rules/history.h"

void game_json_write(Text *out, const Game *game, const Options *options);

/* Fails if it names another game. An option that is left out has its default. */
bool game_json_read(const cJSON *object, const Game *game, Options *options, Error *error);

/* Takes a move as history_try does. False for what could be no move of this game. */
bool game_json_read_move(const cJSON *item, const Game *game, Label *word);
/* Plays on with an array of moves. */
bool game_json_read_moves(const cJSON *moves, History *history, Error *error);

/* Adds "states": the initial position, and the one after each move. A rules file adds
 * "pictures" of the same. */
void game_json_write_states(Text *out, const History *history);
