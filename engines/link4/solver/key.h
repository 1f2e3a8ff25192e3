/* The name under which the table keeps a position. Positions share a key only if the rest of the
 * game is the same in both, so a key can never fetch a wrong score. */
#pragma once

#include "link4/solver/node.h"

/* Later than this, a search hardly ever meets both a position and its mirror image. */
enum { MIRRORED_PLIES = 22 };

/* The opponent's pieces that still matter. The others could change colour and nobody would gain or
 * lose a line. */
INLINE Cells live_opponent_pieces(Shape shape, const Node *node)
{
    Cells building = 0;
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        int step = stride(shape, direction);
        building |= line_cells(line_starts(shape.all & ~node->mover, step), step);
    }
    Cells unguarded = shape.all & ~(node->opponent & building);
    Cells blocking = 0;
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        int step = stride(shape, direction);
        Cells unfinished = line_starts(unguarded, step) & ~line_starts(filled_cells(node), step);
        blocking |= line_cells(unfinished, step);
    }
    return node->opponent & (building | blocking);
}

INLINE uint64_t mirrored(Shape shape, uint64_t key)
{
    int bits = shape.height + 1;
    uint64_t image = 0;
    for (int column = 0; column < shape.width; column++, key >>= bits)
        image = image << bits | (key & ((1U << bits) - 1));
    return image;
}

/* Each column is a 1 above its top piece, and below that a 1 for each live piece of the opponent.
 * No key is 0. */
INLINE uint64_t key_of(Shape shape, const Node *node)
{
    uint64_t key = (filled_cells(node) + shape.bottom) | live_opponent_pieces(shape, node);
    if (shape.width * shape.height - node->empty > MIRRORED_PLIES)
        return key;
    uint64_t image = mirrored(shape, key);
    return image < key ? image : key;
}
