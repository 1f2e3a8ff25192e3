/* A position as the search sees it, and its score.
 *
 * A score is for the player to move. A draw is 0. A win with the winner's last piece is 1, with the
 * last but one 2, and so on; a loss is the negative. So a score needs no adjusting as it moves up
 * the tree, only a change of sign. */
#pragma once

#include "link4/solver/board.h"

typedef struct {
    Cells mover, opponent;
    Cells mover_threats, opponent_threats;
    int empty; /* how many cells are */
} Node;

/* The score is at least `low` and at most `high`. */
typedef struct {
    int low, high;
} Bounds;

enum { SCORE_LIMIT = 31 }; /* beyond the score of any game */

INLINE Bounds negated(Bounds bounds)
{
    return (Bounds){-bounds.high, -bounds.low};
}

/* The score for making a line with a piece that leaves `empty` cells. */
INLINE int win_leaving(int empty)
{
    return (empty + 2) >> 1;
}

INLINE Cells filled_cells(const Node *node)
{
    return node->mover | node->opponent;
}

INLINE Node node_after(Shape shape, const Node *node, Cells move)
{
    return (Node){
        .mover = node->opponent,
        .opponent = node->mover | move,
        .mover_threats = node->opponent_threats & ~move,
        .opponent_threats = threats_of(shape, node->mover | move, filled_cells(node) | move),
        .empty = node->empty - 1,
    };
}

INLINE Cells winning_moves(Shape shape, const Node *node)
{
    return playable(shape, filled_cells(node)) & node->mover_threats;
}

/* The moves after which the opponent cannot win at once. */
INLINE Cells safe_moves(Shape shape, const Node *node)
{
    Cells moves = playable(shape, filled_cells(node));
    Cells blocks = moves & node->opponent_threats;
    if (blocks)
        moves = several(blocks) ? 0 : blocks;
    return moves & ~(node->opponent_threats >> 1);
}

/* What two plies of looking ahead show, when the mover has these safe moves and no winning one. */
INLINE Bounds near_bounds(const Node *node, Cells safe)
{
    if (!safe)
        return (Bounds){-win_leaving(node->empty - 2), -win_leaving(node->empty - 2)};
    if (node->empty <= 2)
        return (Bounds){0, 0};
    return (Bounds){-win_leaving(node->empty - 4), win_leaving(node->empty - 3)};
}
