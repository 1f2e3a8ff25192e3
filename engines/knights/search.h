/* Breadth-first search for the fewest moves from one board to another. */
#pragma once

#include "knights/tree.h"

typedef enum {
    PRUNE_SEEN,   /* skip a board that is already in the tree */
    PRUNE_SQUARE, /* no knight stands on a square twice */
    PRUNE_NONE,
    PRUNE_COUNT,
} Prune;

extern const char *const prune_names[PRUNE_COUNT];

typedef struct {
    PuzzleShape shape;
    Board start, goal;
    bool any_order; /* either colour may move at any time */
    Prune prune;
    NodeId max_nodes;
} Puzzle;

typedef enum {
    SEARCH_SOLVED, /* the tree's last node is the goal */
    SEARCH_NO_SOLUTION,
    SEARCH_PRUNED_AWAY, /* the tree ended, but PRUNE_SQUARE may have cut a solution off */
    SEARCH_NODE_LIMIT,
    SEARCH_MEMORY_LIMIT,
} SearchEnd;

/* Fills in an empty tree, which the caller frees. */
SearchEnd puzzle_solve(const Puzzle *puzzle, PuzzleTree *tree);
