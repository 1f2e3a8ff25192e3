/* Scores proven without search. The opponent can answer every move by playing on top of it, and so
 * claim every second cell of the board. If the cells that this leaves to the mover hold no line,
 * the mover cannot win; if the claimed cells then hold one, the mover loses. */
#pragma once

#include "link4/solver/node.h"

/* The starts of the lines that the mover could make out of `cells`. `loose` cells go in pairs: the
 * mover takes one and the opponent the other. */
INLINE Cells lines_left(Cells cells, Cells loose, int step)
{
    Cells one = count_of(loose) == 2 ? first_of(loose) : 0;
    Cells other = one ? loose ^ one : 0;
    return line_starts(cells & ~one, step) | line_starts(cells & ~other, step);
}

/* The most that the mover can score if the opponent claims the empty cells of `rows`. */
INLINE int score_against_claim(Shape shape, const Node *node, Cells rows)
{
    Cells filled = filled_cells(node);
    Cells loose = playable(shape, filled) & rows; /* nothing is left to play under these */
    Cells claimed = node->opponent | (rows & ~filled & ~loose);
    Cells never_reached = above(shape, node->opponent_threats & claimed);
    Cells left = shape.all & ~claimed & ~never_reached;

    Cells claimed_lines = 0;
    Cells mover_lines = lines_left(left, loose, stride(shape, UPRIGHT));
    for (Direction direction = 0; direction < UPRIGHT; direction++) {
        int step = stride(shape, direction);
        Cells starts = line_starts(claimed, step);
        claimed_lines |= starts;
        /* A line straight above a claimed one is finished too late. */
        mover_lines |= lines_left(left, loose, step) & ~above(shape, starts);
    }
    if (mover_lines)
        return SCORE_LIMIT;
    return claimed_lines ? -win_leaving(count_of(never_reached)) : 0;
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
        int score = score_against_claim(shape, node, shape.even_rows ^ column);
        bound = score < bound ? score : bound;
        threats &= ~column;
    }
    return bound;
}
