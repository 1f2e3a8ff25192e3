/* A line of play: the moves from the initial position, and where they lead. */
#pragma once

#include "rules/game.h"

typedef struct {
    const Game *game;
    Options options;
    Position position;
    int length;
    uint8_t moves[MAX_PLIES];
} Line;

Line line_start(const Game *game, const Options *options);

/* The move must be legal. */
void line_play(Line *line, Move move);

/* Plays a move from outside, or says which rule forbids it. */
bool line_try(Line *line, Move move, Error *error);

/* Plays on with typed moves: "3341", or "3, 3, 4, 1". The last may end the game. */
bool line_parse(Line *line, const char *text, Error *error);

/* Takes back all but the first `length` moves. */
void line_rewind(Line *line, int length);

bool line_is_over(const Line *line);

/* Adds "3341". */
void line_write(const Line *line, Text *out);
