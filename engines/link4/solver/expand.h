/* One ply of the search: the moves from a position, and all that is plain about each. */
#pragma once

#include "link4/solver/table.h"

/* Where a move leads, once any forced replies have been played. */
typedef struct {
    Node node;
    uint64_t key;
    int promise;     /* higher is searched sooner */
    bool same_mover; /* as before the move */
} ChildNode;

typedef struct {
    ChildNode children[WIDEST_BOARD]; /* the moves that need a search */
    int count;
    int score; /* the best of the other moves; if it reaches the target, the list is cut short */
} Expansion;

/* The mover must have no winning move. The children's buckets are on their way to the cache. */
typedef void Expander(const Shape *shape, const Table *table, const Node *node, int target,
                      Expansion *expansion);

/* The fastest version for this board on this processor. */
Expander *expander_for(Shape shape);
