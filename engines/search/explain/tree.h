/* A record of one run of minimax, for people to read. */
#pragma once

#include "base/memory.h"
#include "rules/history.h"
#include "search/minimax.h"

/* More lines or boxes than this are too many to read. */
enum { MOST_NODES_SHOWN = 300 };

typedef struct {
    Move move;   /* that led here */
    int mover;   /* who made it */
    int ply;     /* 0 at the root */
    int player;  /* to move */
    int outcome; /* of the game here */
    Score score;
    Window window;
    Move *moves; /* in the order of search */
    int move_count;
    int searched; /* the moves after these were cut off */
    LIST_OF(size_t) children;
    uint64_t nodes;   /* searched from here on, this one included */
    bool saw_cut_off; /* here or anywhere below */
    bool chosen;      /* on the line that both players are expected to follow */
} TreeNode;

typedef struct {
    const History *history; /* leads to the root */
    int depth;              /* of the search */
    int asked_depth;        /* greater than `depth` if that would have taken too long */
    int shown_depth;        /* `nodes` holds nothing deeper */
    SearchResult result;
    uint64_t unpruned_nodes; /* what plain minimax would visit; may be UNCOUNTED */
    LIST_OF(TreeNode) nodes; /* the root is last */
} Tree;

/* The line must be unfinished, and must outlast the tree. */
Tree tree_search(const Engine *engine, const History *history, int depth);
void tree_free(Tree *tree);

static inline const TreeNode *tree_root(const Tree *tree)
{
    return &tree->nodes.items[tree->nodes.count - 1];
}

/* How many of the node's children the tree holds: all that were searched, or none. */
static inline int tree_child_count(const Tree *tree, const TreeNode *node)
{
    return node->ply < tree->shown_depth ? node->searched : 0;
}

static inline const TreeNode *tree_child(const Tree *tree, const TreeNode *node, int index)
{
    return &tree->nodes.items[node->children.items[index]];
}

static inline bool tree_is_max(const Tree *tree, const TreeNode *node)
{
    return node->player == tree_root(tree)->player;
}
