/* The positions that `referee check` puts an engine in. */
#pragma once

#include "base/random.h"
#include "rules/history.h"

typedef struct {
    const char *title; /* "passes when it must" */
    const char *game;  /* NULL for every game */
    /* Whether a game that is not over is a place to start. The engine is the player to move. */
    bool (*fits)(const History *history);
    int most_moves; /* that the engine plays from there; 0 for the rest of the game */
} Drill;

/* Ends with a NULL title. */
extern const Drill all_drills[];

/* The same history every time. False when the game, with these options, has no such position. */
bool drill_find_start(const Drill *drill, const Game *game, const Options *options,
                      History *history);

/* The engine's opponent: a random move that does not end the game, if there is one. */
Move drill_opponent_move(const History *history, Random *random);
