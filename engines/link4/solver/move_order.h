/* A guess at how good a move is. It decides only which move is searched first, never a score. */
#pragma once

#include "link4/solver/node.h"

INLINE int move_promise(Shape shape, const Node *before, const Node *after, Cells move)
{
    Cells threats = after->opponent_threats & ~(before->opponent_threats << 1);
    Cells next = playable(shape, filled_cells(after));
    int column = column_of(shape, move);
    int from_edge = column < shape.width - 1 - column ? column : shape.width - 1 - column;
    return 120 * count_of(threats & next << 1) + 50 * count_of(threats & next << 2) +
           30 * count_of(threats) + from_edge;
}
