#include "knights/drawing.h"

#include "base/json_write.h"

enum { MOST_NODES_DRAWN = 1000 };

/* The nodes to draw are those before `end`. */
typedef struct {
    const PuzzleReport *report;
    const PuzzleTree *tree;
    NodeId end, left_out;
    Text *out;
} Drawing;

static Drawing drawing_of(const PuzzleReport *report, int depth, Text *out)
{
    const PuzzleTree *tree = &report->tree;
    NodeId wanted = 0;
    for (int level = 0; level <= depth && wanted < tree->count; level++)
        wanted = tree_first_child(tree, wanted);
    NodeId end = wanted < MOST_NODES_DRAWN ? wanted : MOST_NODES_DRAWN;
    return (Drawing){report, tree, end, wanted - end, out};
}

static NodeId children_end(const Drawing *drawing, NodeId node)
{
    NodeId end = tree_first_child(drawing->tree, node + 1);
    return end < drawing->end ? end : drawing->end;
}

static bool is_on_solution(const Drawing *drawing, NodeId node)
{
    return drawing->report->verdict == SEARCH_SOLVED &&
           tree_leads_to(drawing->tree, node, drawing->tree->count - 1);
}

static void add_board(const Drawing *drawing, NodeId node, const char *separator)
{
    board_write(drawing->report->puzzle.shape, drawing->tree->boards[node], separator,
                drawing->out);
}

static void add_cut_note(const Drawing *drawing)
{
    text_format(drawing->out, "The drawing is cut after %u nodes, and leaves out %u more.",
                drawing->end, drawing->left_out);
}

static void add_text_branch(const Drawing *drawing, NodeId node, Text *indent)
{
    add_board(drawing, node, "/");
    text_add(drawing->out, is_on_solution(drawing, node) ? " *\n" : "\n");
    size_t length = indent->length;
    NodeId end = children_end(drawing, node);
    for (NodeId child = tree_first_child(drawing->tree, node); child < end; child++) {
        text_format(drawing->out, "%s%s ", text_string(indent), child + 1 < end ? "|--" : "`--");
        jump_write(tree_jump(drawing->tree, child), drawing->out);
        text_add(drawing->out, "  ");
        text_add(indent, child + 1 < end ? "|   " : "    ");
        add_text_branch(drawing, child, indent);
        text_truncate(indent, length);
    }
}

void draw_tree_text(const PuzzleReport *report, int depth, Text *out)
{
    Drawing drawing = drawing_of(report, depth, out);
    Text indent = {0};
    if (drawing.end > 0)
        add_text_branch(&drawing, 0, &indent);
    text_free(&indent);
    if (drawing.left_out) {
        add_cut_note(&drawing);
        text_add_char(out, '\n');
    }
    text_add(out, report->verdict == SEARCH_SOLVED ? "* is on the way to the goal.\n\n" : "\n");
}

void draw_tree_dot(const PuzzleReport *report, int depth, Text *out)
{
    Drawing drawing = drawing_of(report, depth, out);
    text_add(out, "digraph knights {\n  node [shape=box, fontname=monospace];\n");
    for (NodeId node = 0; node < drawing.end; node++) {
        const char *weight = is_on_solution(&drawing, node) ? ", penwidth=3" : "";
        text_format(out, "  n%u [label=\"", node);
        add_board(&drawing, node, "\\n");
        text_format(out, "\"%s];\n", weight);
        if (node == 0)
            continue;
        text_format(out, "  n%u -> n%u [label=\"", report->tree.parents[node], node);
        jump_write(tree_jump(&report->tree, node), out);
        text_format(out, "\"%s];\n", weight);
    }
    if (drawing.left_out) {
        text_add(out, "  label=\"");
        add_cut_note(&drawing);
        text_add(out, "\";\n");
    }
    text_add(out, "}\n");
}

static void add_json_branch(const Drawing *drawing, const char *key, NodeId node)
{
    Text *out = drawing->out;
    json_open_object(out, key);
    if (node > 0) {
        json_key(out, "move");
        text_add_char(out, '"');
        jump_write(tree_jump(drawing->tree, node), out);
        text_add_char(out, '"');
    }
    json_key(out, "board");
    text_add_char(out, '"');
    add_board(drawing, node, "/");
    text_add_char(out, '"');
    json_open_array(out, "children");
    NodeId end = children_end(drawing, node);
    for (NodeId child = tree_first_child(drawing->tree, node); child < end; child++)
        add_json_branch(drawing, NULL, child);
    json_close_array(out);
    json_close_object(out);
}

void draw_tree_json(const PuzzleReport *report, int depth, Text *out)
{
    Drawing drawing = drawing_of(report, depth, out);
    if (drawing.end > 0)
        add_json_branch(&drawing, "tree", 0);
    json_bool(out, "tree_cut", drawing.left_out > 0);
}
