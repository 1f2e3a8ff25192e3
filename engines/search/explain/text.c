#include <inttypes.h>

#include "rules/options.h"
#include "search/explain/print.h"

static void write_cut_off(const Tree *tree, const TreeNode *node, const Text *indent, Text *out)
{
    text_format(out, "  %s`-- cut off: ", text_string(indent));
    write_cut_moves(node, out);
    if (tree_is_max(tree, node))
        text_format(out, "  (MIN already has %s elsewhere)\n", score_label(node->window.beta).text);
    else
        text_format(out, "  (MAX already has %s elsewhere)\n",
                    score_label(node->window.alpha).text);
}

static void write_value(const Tree *tree, const TreeNode *node, Text *out)
{
    text_format(out, "%s %s %s", node_role(tree, node).text, score_relation(node),
                score_label(node->score).text);
    if (node->searched > tree_child_count(tree, node))
        text_format(out, "  (%" PRIu64 " more node%s%s)", node->nodes - 1,
                    plural((int64_t)node->nodes - 1), node->saw_cut_off ? ", with cut-offs" : "");
    text_add_char(out, '\n');
}

static void write_children(const Tree *tree, const TreeNode *node, Text *indent, Text *out)
{
    int count = tree_child_count(tree, node);
    for (int i = 0; i < count; i++) {
        const TreeNode *child = tree_child(tree, node, i);
        bool is_last = i == node->move_count - 1;
        text_format(out, "%c %s%s %c plays %s: ", child->chosen ? '*' : ' ', text_string(indent),
                    is_last ? "`--" : "|--", player_mark(child->mover),
                    move_label(child->move).text);
        write_value(tree, child, out);

        size_t length = indent->length;
        text_add(indent, is_last ? "    " : "|   ");
        write_children(tree, child, indent, out);
        text_truncate(indent, length);
    }
    if (count > 0 && count < node->move_count)
        write_cut_off(tree, node, indent, out);
}

static void write_heading(const Tree *tree, Text *out)
{
    const History *history = tree->history;
    int max_player = tree_root(tree)->player;
    text_add(out, history->game->title);
    options_add_in_brackets(history->game, &history->options, out);
    text_add(out, history->length > 0 ? " after " : " from the start");
    history_write(history, out);
    text_format(out, ", searched to depth %d\n\n", tree->depth);
    history->game->draw(history, out);
    text_format(
        out,
        "\n%c is to move, and is MAX: it takes the highest value below it. %c is MIN, and\n"
        "takes the lowest. A guess is the static evaluation at the depth limit. W3 is a\n"
        "win for %c on ply 3, and L4 a loss on ply 4. After a cut-off, only a bound (<= or\n"
        ">=) may be known. * marks the chosen line.\n\n",
        player_mark(max_player), player_mark(other_player(max_player)), player_mark(max_player));
}

void tree_write_text(const Tree *tree, Text *out)
{
    write_heading(tree, out);
    text_add(out, "* ");
    write_value(tree, tree_root(tree), out);
    Text indent = {0};
    write_children(tree, tree_root(tree), &indent, out);
    text_free(&indent);
    text_add_char(out, '\n');
    write_summary(tree, out);
}
