/* The nodes of a breadth-first search, in the order that they were made. So the list is also the
 * queue, a node's children lie side by side, and node 0 is the root. */
#pragma once

#include "knights/board.h"

typedef uint32_t NodeId;

typedef struct {
    Board *boards;
    NodeId *parents;
    NodeId count, capacity;

    bool remembers; /* set it before the first node, to use tree_has */
    NodeId *slots;  /* a hash table, twice the capacity, of one more than each node's id */
} PuzzleTree;

/* False when the machine has no more memory to give. The tree is then as it was. */
bool tree_add(PuzzleTree *tree, Board board, NodeId parent);
bool tree_has(const PuzzleTree *tree, Board board);
void tree_free(PuzzleTree *tree);

int tree_depth(const PuzzleTree *tree, NodeId node);

/* The jump that made a node other than the root. */
Jump tree_jump(const PuzzleTree *tree, NodeId node);

/* A node's children run from this up to the next node's first child. */
NodeId tree_first_child(const PuzzleTree *tree, NodeId node);

/* Whether `node` is `last` or above it. */
bool tree_leads_to(const PuzzleTree *tree, NodeId node, NodeId last);
