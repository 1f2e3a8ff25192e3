#include "knights/report.h"

#include <stdlib.h>

#include "base/json_write.h"
#include "base/memory.h"

enum { PAGE_WIDTH = 80, CAPTION_WIDTH = 11 };

typedef LIST_OF(NodeId) Nodes;

/* From the root to the goal; empty without a solution. */
static Nodes solution_of(const PuzzleReport *report)
{
    if (report->verdict != SEARCH_SOLVED)
        return (Nodes){0};
    NodeId node = report->tree.count - 1;
    size_t count = (size_t)tree_depth(&report->tree, node) + 1;
    Nodes path = {allocate(count, sizeof(NodeId)), count, count};
    for (; count > 0; node = report->tree.parents[node])
        path.items[--count] = node;
    return path;
}

/* Line 0 of a picture is its caption, then come the ranks, and last the names of the files. */
static void add_picture_line(const PuzzleReport *report, NodeId node, int line, Text *out)
{
    PuzzleShape shape = report->puzzle.shape;
    int rank = shape.height - line;
    if (node == 0 && line == 0) {
        text_add(out, "start");
    } else if (line == 0) {
        text_format(out, "%d. ", tree_depth(&report->tree, node));
        jump_write(tree_jump(&report->tree, node), out);
    } else if (rank >= 0) {
        text_add_int(out, rank + 1);
        for (int file = 0; file < shape.width; file++)
            text_format(out, " %c", board_mark(report->tree.boards[node], file, rank));
    } else {
        text_add_char(out, ' ');
        for (int file = 0; file < shape.width; file++)
            text_format(out, " %c", 'a' + file);
    }
}

void report_boards(const PuzzleReport *report, Text *out)
{
    Nodes path = solution_of(report);
    int pitch = 2 * report->puzzle.shape.width + 4;
    if (pitch < CAPTION_WIDTH + 2)
        pitch = CAPTION_WIDTH + 2;
    size_t across = PAGE_WIDTH / pitch;
    for (size_t first = 0; first < path.count; first += across) {
        for (int line = 0; line < report->puzzle.shape.height + 2; line++) {
            size_t margin = out->length;
            for (size_t i = 0; i < across && first + i < path.count; i++) {
                text_add_repeated(out, ' ', (int)(margin + i * pitch - out->length));
                add_picture_line(report, path.items[first + i], line, out);
            }
            text_add_char(out, '\n');
        }
        text_add_char(out, '\n');
    }
    free(path.items);
}

static void add_answer(const PuzzleReport *report, int depth, Text *out)
{
    static const char *const rule = "--prune square, the rule that no knight stands on a square "
                                    "twice,\ncan miss a solution";
    const Puzzle *puzzle = &report->puzzle;
    switch (report->verdict) {
    case SEARCH_SOLVED:
        text_format(out, "Solved in %d move%s.\n", depth, plural(depth));
        break;
    case SEARCH_NO_SOLUTION:
        text_add(out, "No solution: the goal is not among the boards that can be reached.\n");
        if (!puzzle->any_order && !(puzzle->start.white && puzzle->start.black))
            text_add(out, "The colours take turns, and one has no knight. Try --any-order.\n");
        break;
    case SEARCH_PRUNED_AWAY:
        text_add(out, "Not decided: the pruned tree does not hold the goal.\n");
        break;
    case SEARCH_NODE_LIMIT:
        text_format(out, "Not decided: the search reached its limit of %u node%s. %s.\n",
                    puzzle->max_nodes, plural(puzzle->max_nodes),
                    puzzle->prune == PRUNE_SEEN ? "Raise --max-nodes" : "Try --prune seen");
        break;
    case SEARCH_MEMORY_LIMIT:
        text_add(out, "Not decided: the search reached the limit of this machine's memory.\n");
        break;
    }
    if (puzzle->prune == PRUNE_SQUARE)
        text_format(out, "%s, or a shorter one. --prune seen is exact.\n", rule);
}

/* Each level of the tree starts at the first child of the level above. */
static Nodes level_sizes(const PuzzleTree *tree)
{
    Nodes sizes = {0};
    for (NodeId first = 0; first < tree->count;) {
        NodeId next = tree_first_child(tree, first);
        LIST_ADD(&sizes, next - first);
        first = next;
    }
    return sizes;
}

void report_summary(const PuzzleReport *report, Text *out)
{
    Nodes sizes = level_sizes(&report->tree);
    add_answer(report, (int)sizes.count - 1, out);
    text_format(out,
                "The tree has %u node%s with --prune %s.\nNodes at each depth:", report->tree.count,
                plural(report->tree.count), prune_names[report->puzzle.prune]);
    for (size_t i = 0; i < sizes.count && i < PAGE_WIDTH; i++)
        text_format(out, " %u", sizes.items[i]);
    text_add(out, sizes.count > PAGE_WIDTH ? " ...\n" : "\n");
    free(sizes.items);
}

static const char *doubt_of(const PuzzleReport *report)
{
    switch (report->verdict) {
    case SEARCH_NODE_LIMIT:
        return "the search reached its limit on nodes";
    case SEARCH_MEMORY_LIMIT:
        return "the search reached the limit of this machine's memory";
    case SEARCH_NO_SOLUTION:
        return NULL;
    default:
        return report->puzzle.prune == PRUNE_SQUARE
                   ? "--prune square can miss a solution, or a shorter one"
                   : NULL;
    }
}

void report_json(const PuzzleReport *report, Text *out)
{
    Nodes path = solution_of(report);
    if (report->verdict == SEARCH_SOLVED || report->verdict == SEARCH_NO_SOLUTION)
        json_bool(out, "solvable", report->verdict == SEARCH_SOLVED);
    else
        json_null(out, "solvable");
    if (path.count > 0)
        json_int(out, "moves", (int64_t)path.count - 1);
    else
        json_null(out, "moves");
    json_open_array(out, "path");
    for (size_t i = 1; i < path.count; i++) {
        Text jump = {0};
        jump_write(tree_jump(&report->tree, path.items[i]), &jump);
        json_string(out, NULL, text_string(&jump));
        text_free(&jump);
    }
    json_close_array(out);
    json_int(out, "nodes", report->tree.count);
    if (doubt_of(report))
        json_string(out, "note", doubt_of(report));
    free(path.items);
}
