/* Counting the lines of play of length 1, 2, 3 and so on. Play stops when the game is over. */
#pragma once

#include "base/memory.h"
#include "rules/history.h"

/* Stands for a count that 64 bits cannot hold, or that was given up. */
#define UNCOUNTED UINT64_MAX

typedef struct {
    Position position;
    uint64_t lines; /* that lead to it */
} Arrival;

typedef LIST_OF(Arrival) Arrivals;

/* Lines that meet in one position go on as one, so the counter keeps the positions of a whole
 * level. Once a level is too big for that, it walks the plies beyond it line by line. So it does
 * from the start, in a game that keeps no Position. */
typedef struct {
    History history;
    Arrivals level;
    int plies_beyond;
    uint64_t work_left;
} LineCounter;

/* It gives up once it has looked at `work_limit` positions in all. */
LineCounter line_counter_start(const History *history, uint64_t work_limit);
void line_counter_free(LineCounter *counter);

/* The lines one ply longer than last time. Do not ask again after UNCOUNTED. */
uint64_t line_counter_next(LineCounter *counter);

static inline uint64_t count_sum(uint64_t a, uint64_t b)
{
    return a > UNCOUNTED - b ? UNCOUNTED : a + b;
}
