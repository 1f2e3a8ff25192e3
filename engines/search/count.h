/* Counting lines of play, without walking a second time below a position met before. */
#pragma once

#include "rules/game.h"

/* Stands for a count that 64 bits cannot hold, or that was given up. */
#define UNCOUNTED UINT64_MAX

typedef struct LineCounter LineCounter;

/* It gives up once it has looked at `work_limit` positions in all. */
LineCounter *line_counter_create(const Game *game, uint64_t work_limit);
void line_counter_destroy(LineCounter *counter);

/* The ways to play exactly `length` more plies. Play stops when the game is over. */
uint64_t count_lines(LineCounter *counter, const Position *position, int length);

static inline uint64_t count_sum(uint64_t a, uint64_t b)
{
    return a > UNCOUNTED - b ? UNCOUNTED : a + b;
}
