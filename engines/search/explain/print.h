/* A search tree as text and for Graphviz, and the wording that the two share. */
#pragma once

#include "search/explain/tree.h"

void tree_write_text(const Tree *tree, Text *out);
void tree_write_dot(const Tree *tree, Text *out);

/* "+4", "-12", "W3" or "L2". */
Label score_label(Score score);

/* "=" when the node's score is exact, and "<=" or ">=" when a cut-off left only a bound. */
const char *score_relation(const TreeNode *node);

/* "MAX" or "MIN" for who moves next; at a leaf, "guess", "draw" or "X wins". */
Label node_role(const Tree *tree, const TreeNode *node);

/* Adds the moves that were not searched: "2 5 1 6". */
void write_cut_moves(const TreeNode *node, Text *out);

/* Adds whole lines: the chosen line, the node counts, and what was left out. */
void write_summary(const Tree *tree, Text *out);
