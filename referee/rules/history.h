/* A line of play: the moves from the initial position, and where they lead. */
#pragma once

#include "rules/game.h"

typedef struct {
    const Game *game;
    Options options;
    Position position;
    int length;
    uint8_t moves[MAX_PLIES];
} History;

History history_start(const Game *game, const Options *options);

/* The move must be legal. */
void history_play(History *history, Move move);

/* Plays a move from outside, or says which rule forbids it. */
bool history_try(History *history, Move move, Error *error);

/* Plays on with typed moves: "3341", or "3, 3, 4, 1". The last may end the game. */
bool history_parse(History *history, const char *text, Error *error);

/* Takes back all but the first `length` moves. */
void history_rewind(History *history, int length);

bool history_is_over(const History *history);
bool history_allows(const History *history, Move move);

/* Adds "3341". */
void history_write(const History *history, Text *out);
