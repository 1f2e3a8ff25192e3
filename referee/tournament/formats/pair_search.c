#include "tournament/formats/pair_search.h"

#include <stdlib.h>

#include "base/memory.h"

enum { NO_ONE = -1 };

/* A search grows a tree of paths whose steps are, in turn, outside the matching and in it. A
 * blossom is an odd ring in that tree, and counts as the one node that is its base. */
typedef struct {
    int mate;
    bool is_taken;
    int parent, base;
    bool is_queued, is_in_blossom, is_on_path;
} PairNode;

struct PairSearch {
    int count;
    const bool *may_meet;
    PairNode *nodes;
    int *queue;
    int queued;
};

static bool is_edge(const PairSearch *search, int a, int b)
{
    return a != b && search->may_meet[a * search->count + b] && !search->nodes[a].is_taken &&
           !search->nodes[b].is_taken;
}

static void set_mates(PairNode *nodes, int a, int b)
{
    if (a != NO_ONE)
        nodes[a].mate = b;
    if (b != NO_ONE)
        nodes[b].mate = a;
}

static void enqueue(PairSearch *search, int node)
{
    if (!search->nodes[node].is_queued)
        search->queue[search->queued++] = node;
    search->nodes[node].is_queued = true;
}

/* The next base on the way to the root, which has none. */
static int base_above(const PairNode *nodes, int base)
{
    return nodes[base].mate == NO_ONE ? NO_ONE : nodes[nodes[nodes[base].mate].parent].base;
}

static int common_base(const PairSearch *search, int a, int b)
{
    PairNode *nodes = search->nodes;
    for (int i = 0; i < search->count; i++)
        nodes[i].is_on_path = false;
    for (a = nodes[a].base; a != NO_ONE; a = base_above(nodes, a))
        nodes[a].is_on_path = true;
    for (b = nodes[b].base; !nodes[b].is_on_path;)
        b = base_above(nodes, b);
    return b;
}

/* Half of a ring. Its parents come to lead around the other way, through `across`. */
static void mark_side(PairNode *nodes, int node, int base, int across)
{
    for (; nodes[node].base != base; node = nodes[across].parent) {
        nodes[node].parent = across;
        across = nodes[node].mate;
        nodes[nodes[node].base].is_in_blossom = nodes[nodes[across].base].is_in_blossom = true;
    }
}

static void shrink_blossom(PairSearch *search, int a, int b)
{
    PairNode *nodes = search->nodes;
    int base = common_base(search, a, b);
    for (int i = 0; i < search->count; i++)
        nodes[i].is_in_blossom = false;
    mark_side(nodes, a, base, b);
    mark_side(nodes, b, base, a);
    for (int i = 0; i < search->count; i++) {
        if (nodes[nodes[i].base].is_in_blossom) {
            nodes[i].base = base;
            enqueue(search, i);
        }
    }
}

static void grow_tree(PairSearch *search, int from)
{
    PairNode *nodes = search->nodes;
    for (int to = 0; to < search->count; to++) {
        if (!is_edge(search, from, to) || nodes[from].base == nodes[to].base)
            continue;
        if (nodes[to].is_queued) {
            shrink_blossom(search, from, to);
        } else if (nodes[to].parent == NO_ONE) {
            nodes[to].parent = from;
            enqueue(search, nodes[to].mate);
        }
    }
}

/* Ends the path at a neighbour that has no mate, and swaps its steps back to the root. */
static bool finish_path(PairSearch *search, int from)
{
    PairNode *nodes = search->nodes;
    int end = 0;
    while (end < search->count &&
           !(is_edge(search, from, end) && nodes[end].mate == NO_ONE && !nodes[end].is_queued))
        end++;
    if (end == search->count)
        return false;
    for (nodes[end].parent = from; end != NO_ONE;) {
        int next = nodes[nodes[end].parent].mate;
        set_mates(nodes, end, nodes[end].parent);
        end = next;
    }
    return true;
}

/* Finds `root` a mate, such that nobody else is left without one who had one. */
static bool find_mate(PairSearch *search, int root)
{
    for (int i = 0; i < search->count; i++) {
        PairNode *node = &search->nodes[i];
        *node = (PairNode){node->mate, node->is_taken, .parent = NO_ONE, .base = i};
    }
    search->queued = 0;
    enqueue(search, root);
    for (int next = 0; next < search->queued; next++) {
        if (finish_path(search, search->queue[next]))
            return true;
        grow_tree(search, search->queue[next]);
    }
    return false;
}

PairSearch *pair_search_open(int count, const bool *may_meet)
{
    PairSearch *search = allocate(1, sizeof *search);
    *search = (PairSearch){count, may_meet, allocate((size_t)count, sizeof(PairNode)),
                           allocate((size_t)count, sizeof(int)), 0};
    for (int i = 0; i < count; i++)
        search->nodes[i].mate = NO_ONE;
    for (int i = 0; i < count; i++)
        if (search->nodes[i].mate == NO_ONE)
            find_mate(search, i);
    return search;
}

void pair_search_close(PairSearch *search)
{
    free(search->nodes);
    free(search->queue);
    free(search);
}

bool pair_search_take(PairSearch *search, int a, int b)
{
    if (!is_edge(search, a, b))
        return false;
    PairNode *nodes = search->nodes;
    int left[] = {nodes[a].mate, nodes[b].mate};
    nodes[a].is_taken = nodes[b].is_taken = true;
    set_mates(nodes, left[0], NO_ONE);
    set_mates(nodes, left[1], NO_ONE);
    /* Where the wish breaks two pairs, it must make up for one. */
    if (left[0] == b || left[0] == NO_ONE || left[1] == NO_ONE || find_mate(search, left[0]) ||
        find_mate(search, left[1]))
        return true;
    nodes[a].is_taken = nodes[b].is_taken = false;
    set_mates(nodes, a, left[0]);
    set_mates(nodes, b, left[1]);
    return false;
}
