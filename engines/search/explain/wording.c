#include <inttypes.h>
#include <stdio.h>

#include "search/count.h"
#include "search/explain/print.h"
#include "search/score.h"

Label score_label(Score score)
{
    Value value = score_to_value(score);
    if (value.kind != VALUE_UNKNOWN)
        return value_label(value);
    if (score == 0)
        return (Label){"0"};
    Label label;
    snprintf(label.text, sizeof label.text, "%+g", score);
    return label;
}

const char *score_relation(const TreeNode *node)
{
    if (!node->saw_cut_off)
        return "=";
    return node->score <= node->window.alpha ? "<=" : node->score >= node->window.beta ? ">=" : "=";
}

Label node_role(const Tree *tree, const TreeNode *node)
{
    Label label;
    if (node->outcome == OUTCOME_DRAW)
        return (Label){"draw"};
    if (node->outcome != OUTCOME_OPEN) {
        snprintf(label.text, sizeof label.text, "%c wins", player_mark(node->outcome));
        return label;
    }
    if (node->move_count == 0)
        return (Label){"guess"};
    return tree_is_max(tree, node) ? (Label){"MAX"} : (Label){"MIN"};
}

void write_cut_moves(const TreeNode *node, Text *out)
{
    for (int i = node->searched; i < node->move_count; i++)
        text_format(out, "%s%s", i > node->searched ? " " : "", move_label(node->moves[i]).text);
}

static void write_counts(const Tree *tree, Text *out)
{
    text_format(out, "Nodes with pruning:    %" PRIu64 "\n", tree_root(tree)->nodes);
    if (tree->unpruned_nodes == UNCOUNTED)
        text_add(out, "Nodes without pruning: too many to count\n");
    else
        text_format(out, "Nodes without pruning: %" PRIu64 "\n", tree->unpruned_nodes);
}

static bool hides_nodes(const Tree *tree)
{
    return tree->nodes.count < tree_root(tree)->nodes;
}

void write_summary(const Tree *tree, Text *out)
{
    const Variation *chosen = &tree->result.line;
    text_format(out,
                "Best move: %s, with value %s\nChosen line:", move_label(chosen->moves[0]).text,
                score_label(tree->result.score).text);
    for (int i = 0; i < chosen->length; i++)
        text_format(out, " %s", move_label(chosen->moves[i]).text);
    text_add_char(out, '\n');
    write_counts(tree, out);

    if (tree->depth < tree->asked_depth)
        text_format(out, "Note: depth %d would take too long, so this search stops at depth %d.\n",
                    tree->asked_depth, tree->depth);
    if (hides_nodes(tree))
        text_format(out,
                    "Note: the tree is too big to read, so it is cut after %d plies; the values\n"
                    "are those of the whole search. To see below a move, add it to MOVES and\n"
                    "lower --depth by one.\n",
                    tree->shown_depth);
}
