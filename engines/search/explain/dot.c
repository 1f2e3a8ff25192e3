#include <inttypes.h>

#include "search/explain/print.h"

#define CHOSEN_STYLE "color=\"#1a7f37\", penwidth=3"
#define CUT_STYLE "color=\"#b42318\", fontcolor=\"#b42318\", style=dashed"

static size_t node_id(const Tree *tree, const TreeNode *node)
{
    return (size_t)(node - tree->nodes.items);
}

static void write_box(const Tree *tree, const TreeNode *node, Text *out)
{
    text_format(out, "  n%zu [label=\"", node_id(tree, node));
    if (node->ply > 0)
        text_format(out, "%c plays %s: ", player_mark(node->mover), move_label(node->move).text);
    text_format(out, "%s %s %s", node_role(tree, node).text, score_relation(node),
                score_label(node->score).text);
    if (node->searched > tree_child_count(tree, node))
        text_format(out, "\\n(%" PRIu64 " more)", node->nodes - 1);
    if (node->move_count == 0)
        text_add(out, "\", fillcolor=white");
    else if (tree_is_max(tree, node))
        text_add(out, "\", fillcolor=\"#dbeafe\"");
    else
        text_add(out, "\", fillcolor=\"#fef3c7\", style=\"filled,rounded\"");
    text_add(out, node->chosen ? ", " CHOSEN_STYLE "];\n" : "];\n");
}

static void write_node(const Tree *tree, const TreeNode *node, Text *out)
{
    size_t id = node_id(tree, node);
    int count = tree_child_count(tree, node);
    write_box(tree, node, out);
    for (int i = 0; i < count; i++) {
        const TreeNode *child = tree_child(tree, node, i);
        write_node(tree, child, out);
        text_format(out, "  n%zu -> n%zu [%s];\n", id, node_id(tree, child),
                    child->chosen ? CHOSEN_STYLE : "");
    }
    if (count > 0 && count < node->move_count) {
        text_format(out, "  cut%zu [label=\"cut off: ", id);
        write_cut_moves(node, out);
        text_format(out, "\", " CUT_STYLE "];\n  n%zu -> cut%zu [" CUT_STYLE "];\n", id, id);
    }
}

static void write_caption(const Tree *tree, Text *out)
{
    Text caption = {0};
    text_format(&caption, "%s %s", tree->history->game->title,
                tree->history->length > 0 ? "after " : "from the start");
    history_write(tree->history, &caption);
    text_format(&caption, ", depth %d. MAX is %c.\n", tree->depth,
                player_mark(tree_root(tree)->player));
    write_summary(tree, &caption);

    text_add(out, "  label=\"");
    for (size_t i = 0; i < caption.length; i++) {
        if (caption.data[i] == '\n')
            text_add(out, "\\l");
        else if (caption.data[i] == '"' || caption.data[i] == '\\')
            text_format(out, "\\%c", caption.data[i]);
        else
            text_add_char(out, caption.data[i]);
    }
    text_add(out, "\";\n");
    text_free(&caption);
}

void tree_write_dot(const Tree *tree, Text *out)
{
    /* From left to right, a tree with many leaves is a page to scroll and not a thin strip. */
    text_add(out, "digraph search {\n"
                  "  rankdir=LR; ordering=out; nodesep=0.08; ranksep=0.6; splines=line;\n"
                  "  pad=0.2; labelloc=t; labeljust=l; fontname=Helvetica;\n"
                  "  node [shape=box, style=filled, fontname=Helvetica, fontsize=11, height=0.3];\n"
                  "  edge [arrowhead=none, tailport=e, headport=w];\n");
    write_caption(tree, out);
    write_node(tree, tree_root(tree), out);
    text_add(out, "}\n");
}
