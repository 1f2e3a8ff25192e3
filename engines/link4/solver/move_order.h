/* A guess at how good a move is. It decides only which move is searched first, never a score. */
#pragma once

#include "link4/solver/node.h"

/* Fitted by trial, for the fewest nodes on random openings. */
enum {
    PER_THREAT = 40,
    PER_THREAT_ONE_UP = 100, /* above the next free cell, which the opponent then cannot take */
    PER_THREAT_TWO_UP = 50,
    PER_THREAT_ON_OWN_ROW = 15, /* one that would fall to us if the board filled up evenly */
    PER_THREAT_ON_THREAT = 75,
    PER_OPEN_LINE = 21,
    PER_OPEN_LINE_ABOVE = -4,
    PER_COLUMN_FROM_EDGE = 18,
    PER_SAFE_REPLY = -36,
    FOR_EVEN_ROW = 10,
    FOR_SPOILING_OWN_THREAT = -100,
};

/* The starts of the lines that one player has begun and the other has not yet blocked. */
typedef struct {
    Cells starts[UPRIGHT];
} OpenLines;

INLINE OpenLines open_lines(Shape shape, const Node *node)
{
    OpenLines open;
    for (Direction direction = 0; direction < UPRIGHT; direction++) {
        int step = stride(shape, direction);
        open.starts[direction] = line_starts(shape.all & ~node->mover, step) ^
                                 line_starts(shape.all & ~node->opponent, step);
    }
    return open;
}

INLINE int lines_through(Shape shape, const OpenLines *open, Cells cell)
{
    int count = 0;
    for (Direction direction = 0; direction < UPRIGHT; direction++) {
        int step = stride(shape, direction);
        Cells pair = cell | cell >> step;
        count += count_of(open->starts[direction] & (pair | pair >> 2 * step));
    }
    return count;
}

INLINE int threat_promise(Shape shape, const Node *before, const Node *after)
{
    /* A threat just above one of the other player's never comes to anything. */
    Cells threats = after->opponent_threats & ~(before->opponent_threats << 1);
    Cells next = playable(shape, filled_cells(after));
    Cells own_rows = before->empty & 1 ? shape.even_rows : ~shape.even_rows;
    return PER_THREAT * count_of(threats) + PER_THREAT_ONE_UP * count_of(threats & next << 1) +
           PER_THREAT_TWO_UP * count_of(threats & next << 2) +
           PER_THREAT_ON_OWN_ROW * count_of(threats & own_rows) +
           PER_THREAT_ON_THREAT * count_of(threats & threats >> 1);
}

INLINE int move_promise(Shape shape, const OpenLines *open, const Node *before, const Node *after,
                        Cells move)
{
    int column = column_of(shape, move);
    int from_edge = smaller(column, shape.width - 1 - column);
    return threat_promise(shape, before, after) + PER_OPEN_LINE * lines_through(shape, open, move) +
           PER_COLUMN_FROM_EDGE * from_edge + PER_SAFE_REPLY * count_of(safe_moves(shape, after)) +
           PER_OPEN_LINE_ABOVE * lines_through(shape, open, move << 1) +
           FOR_EVEN_ROW * count_of(move & shape.even_rows) +
           FOR_SPOILING_OWN_THREAT * count_of(move << 1 & before->mover_threats);
}
