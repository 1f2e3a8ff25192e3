/* Scores proven without search. The opponent can answer every move by playing on top of it, and so
 * claim every second cell of the board. If the cells that this leaves to the mover hold no line,
 * the mover cannot win; if the claimed cells then hold one, the mover loses. */
#pragma once

#include "link4/solver/node.h"

/* The starts of the lines that the mover could make out of `cells`. The `loose` cells go in pairs:
 * when the mover takes one, the opponent takes the other, so no line can use both. */
INLINE Cells lines_left(Cells cells, Cells loose, int step)
{
    Cells one = first_of(loose);
    Cells other = first_of(loose ^ one);
    return line_starts(cells & ~one, step) | line_starts(cells & ~other, step);
}

/* The opponent's claimed lines have their highest cells at `tops`. Whichever is made, the cells
 * above it are still empty, and the more cells are empty, the worse the loss. */
INLINE int loss_to_claim(Shape shape, Cells tops, Cells never_reached)
{
    int empty = shape.height - 1;
    for (Cells row = shape.bottom; !(tops & row); row <<= 1)
        empty--;
    return -win_leaving(larger(empty, count_of(never_reached)));
}

/* The most that the mover can score if the opponent claims the empty cells of `rows`. */
INLINE int score_against_claim(Shape shape, const Node *node, Cells rows)
{
    Cells filled = filled_cells(node);
    Cells loose = playable(shape, filled) & rows; /* the mover need not play under these first */
    Cells claimed = node->opponent | (rows & ~filled & ~loose);
    Cells never_reached = above(shape, node->opponent_threats & claimed);
    Cells left = shape.all & ~claimed & ~never_reached;

    Cells tops = 0;
    for (Direction direction = 0; direction < UPRIGHT; direction++) {
        int step = stride(shape, direction);
        Cells starts = line_starts(claimed, step);
        /* A line straight above a claimed one would be finished too late. */
        if (lines_left(left, loose, step) & ~above(shape, starts))
            return SCORE_LIMIT;
        tops |= direction == RISING ? starts << 3 * step : starts;
    }
    if (line_starts(left, stride(shape, UPRIGHT)))
        return SCORE_LIMIT;
    return tops ? loss_to_claim(shape, tops, never_reached) : 0;
}

/* An upper bound on the score of a mover who has no threat to block. */
INLINE int follow_up_bound(Shape shape, const Node *node)
{
    if (node->empty % 2 == 0)
        return score_against_claim(shape, node, shape.even_rows);

    /* One cell would be left over, with no answer to it. But a column where the opponent has a
     * threat on an odd row never fills up: there the opponent claims the odd rows. */
    int bound = SCORE_LIMIT;
    for (Cells threats = node->opponent_threats & ~shape.even_rows; threats;) {
        Cells column = column_cells(shape, column_of(shape, threats));
        bound = smaller(bound, score_against_claim(shape, node, shape.even_rows ^ column));
        threats &= ~column;
    }
    return bound;
}
