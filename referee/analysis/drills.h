/* The positions that `referee check` puts an engine in. */
#pragma once

#include "base/random.h"
#include "rules/history.h"

/* The game's drills in turn: those for any game, with its own among them. NULL comes before the
 * first and after the last. */
const Drill *drill_after(const Game *game, const Drill *drill);

/* The same history every time. False when the game, with these options, has no such position. */
bool drill_find_start(const Drill *drill, const Game *game, const Options *options,
                      History *history);

/* The engine's opponent: a random move that does not end the game, if there is one. */
Move drill_opponent_move(const History *history, Random *random);
