#include "search/explain/tree.h"

#include <assert.h>
#include <stdlib.h>

#include "search/count.h"

/* Each is a second or two of work. They count nodes so that every machine prints the same. */
enum { SEARCH_NODE_LIMIT = 12 * 1000 * 1000, COUNTING_LIMIT = 40 * 1000 * 1000 };

static uint64_t work_limit(const Engine *engine, uint64_t nodes)
{
    return engine->is_slow ? nodes / 250 : nodes;
}

/* The lines that it takes to show each level of a tree. */
typedef struct {
    uint64_t at_ply[MAX_PLIES + 2];
} NodeCounts;

static void count_visit(void *watcher, const Visit *visit)
{
    NodeCounts *counts = watcher;
    bool has_cut_off = visit->searched < visit->moves->count;
    counts->at_ply[visit->ply + 1] += (uint64_t)visit->searched + has_cut_off;
}

static int readable_depth(const NodeCounts *counts, int depth)
{
    uint64_t lines = 1;
    int ply = 0;
    while (ply < depth && (ply == 0 || lines + counts->at_ply[ply + 1] <= MOST_NODES_SHOWN))
        lines += counts->at_ply[++ply];
    return ply;
}

/* Goes as deep as was asked, or as the node limit allows, and decides how much of it to show. */
static void plan(Tree *tree, const Engine *engine)
{
    uint64_t nodes_left = work_limit(engine, SEARCH_NODE_LIMIT);
    for (int depth = 1; depth <= tree->asked_depth; depth++) {
        NodeCounts counts = {0};
        Search search = {
            .engine = engine,
            .depth = depth,
            .deadline = NO_DEADLINE,
            .node_limit = nodes_left,
            .watch = count_visit,
            .watcher = &counts,
        };
        minimax(&search, tree->history);
        if (search.stopped)
            return;
        nodes_left -= search.nodes < nodes_left ? search.nodes : nodes_left;
        /* If every line ended sooner, a deeper search would be the same one again. */
        if (counts.at_ply[depth] == 0)
            depth = tree->asked_depth;
        tree->depth = depth;
        tree->shown_depth = readable_depth(&counts, depth);
    }
}

typedef struct {
    Tree *tree;
    /* For the node being searched at each ply, what its finished children have reported. */
    TreeNode open[MAX_PLIES + 1];
} Recorder;

static void record_visit(void *watcher, const Visit *visit)
{
    Recorder *recorder = watcher;
    Tree *tree = recorder->tree;
    TreeNode *node = &recorder->open[visit->ply];
    TreeNode *parent = visit->ply > 0 ? node - 1 : NULL;
    node->nodes++;
    node->saw_cut_off |= visit->searched < visit->moves->count;
    if (parent) {
        parent->nodes += node->nodes;
        parent->saw_cut_off |= node->saw_cut_off;
    }

    if (visit->ply <= tree->shown_depth) {
        node->ply = visit->ply;
        node->player = history_to_move(visit->history);
        node->outcome = history_outcome(visit->history);
        node->score = visit->score;
        node->window = visit->window;
        node->move_count = visit->moves->count;
        node->moves = allocate((size_t)node->move_count, sizeof(Move));
        memcpy(node->moves, visit->moves->moves, (size_t)node->move_count * sizeof(Move));
        node->searched = visit->searched;
        if (parent)
            LIST_ADD(&parent->children, tree->nodes.count);
        LIST_ADD(&tree->nodes, *node);
    }
    *node = (TreeNode){0};
}

static void label_moves(Tree *tree, TreeNode *node)
{
    const Variation *chosen = &tree->result.line;
    for (int i = 0; i < tree_child_count(tree, node); i++) {
        TreeNode *child = &tree->nodes.items[node->children.items[i]];
        child->move = node->moves[i];
        child->mover = node->player;
        child->chosen =
            node->chosen && node->ply < chosen->length && chosen->moves[node->ply] == child->move;
        label_moves(tree, child);
    }
}

static uint64_t count_unpruned(const Engine *engine, const History *history, int depth)
{
    LineCounter counter = line_counter_start(history, work_limit(engine, COUNTING_LIMIT));
    uint64_t nodes = 1;
    for (int length = 1; length <= depth && nodes != UNCOUNTED; length++)
        nodes = count_sum(nodes, line_counter_next(&counter));
    line_counter_free(&counter);
    return nodes;
}

Tree tree_search(const Engine *engine, const History *history, int depth)
{
    Tree tree = {.history = history, .asked_depth = depth};
    plan(&tree, engine);

    Recorder *recorder = allocate(1, sizeof *recorder);
    recorder->tree = &tree;
    Search search = {
        .engine = engine,
        .depth = tree.depth,
        .deadline = NO_DEADLINE,
        .node_limit = UINT64_MAX,
        .watch = record_visit,
        .watcher = recorder,
    };
    tree.result = minimax(&search, history);
    free(recorder);

    assert(tree.nodes.items); /* the root is visited last, and is always shown */
    TreeNode *root = &tree.nodes.items[tree.nodes.count - 1];
    root->chosen = true;
    label_moves(&tree, root);
    tree.unpruned_nodes = count_unpruned(engine, history, tree.depth);
    return tree;
}

void tree_free(Tree *tree)
{
    for (size_t i = 0; i < tree->nodes.count; i++) {
        free(tree->nodes.items[i].moves);
        free(tree->nodes.items[i].children.items);
    }
    free(tree->nodes.items);
}
