/* link4: drop pieces into columns, and four in a line win. */
#pragma once

#include <string.h>

#include "rules/game.h"

enum { LINK4_WIDTH, LINK4_HEIGHT }; /* places in Options */
enum { LINK4_WIDEST = 9 };

/* Bit `column * (height + 1) + row` is a cell, counted from 0 at the bottom left. The spare bit on
 * top of each column stays empty, so that no line wraps into the next column. */
typedef struct {
    uint64_t pieces[2]; /* of players 1 and 2 */
    int16_t width, height, plies, outcome;
} Link4;

_Static_assert(sizeof(Link4) == sizeof(Position), "a Link4 fills a Position, with no padding");

extern const Game link4_game;

static inline Link4 link4_of(const Position *position)
{
    Link4 board;
    memcpy(&board, position, sizeof board);
    return board;
}

static inline uint64_t link4_cell(const Link4 *board, int column, int row)
{
    return (uint64_t)1 << (column * (board->height + 1) + row);
}

/* The cells that are part of a line of four. */
uint64_t link4_fours(uint64_t pieces, int height);
