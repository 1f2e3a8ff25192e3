/* The "game" and "options" members, which messages, records and tournaments all hold. */
#pragma once

#include "base/json_read.h"
#include "rules/history.h"

void game_json_write(Text *out, const Game *game, const Options *options);

/* An option that is left out has its default. */
bool game_json_read(const cJSON *object, const Game **game, Options *options, Error *error);

/* Plays on with an array of moves. */
bool game_json_read_moves(const cJSON *moves, History *history, Error *error);

/* Adds "states": the initial position, and the one after each move. */
void game_json_write_states(Text *out, const History *history);
