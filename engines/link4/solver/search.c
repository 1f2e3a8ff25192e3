#include "link4/solver/search.h"

#include "link4/solver/key.h"
#include "os/now.h"

enum { NODES_PER_PAUSE = 256, BUCKETS_PER_PAUSE = 128, HURRY = 25 * MILLISECOND };

/* Between nodes, now and then: look at the clock, and make room for what has been stored. */
static void pause_search(Solver *solver)
{
    Nanos time_left = solver->deadline - monotonic_now();
    solver->stopped |= time_left <= 0;
    table_grow(&solver->table, BUCKETS_PER_PAUSE, time_left < HURRY);
}

/* Looks every child up before any is searched, since one may settle the matter. Lists the rest in
 * `queue`, the most promising first, and returns how many. */
static int queue_children(const Table *table, Expansion *expansion, int target,
                          const ChildNode **queue)
{
    int length = 0;
    for (int i = 0; i < expansion->count && expansion->score < target; i++) {
        const ChildNode *child = &expansion->children[i];
        Bounds known = table_find(table, child->key);
        if (!child->same_mover)
            known = negated(known);
        if (known.low >= target) {
            expansion->score = known.low;
        } else if (known.high < target) {
            expansion->score = larger(expansion->score, known.high);
        } else {
            int place = length++;
            for (; place > 0 && queue[place - 1]->promise < child->promise; place--)
                queue[place] = queue[place - 1];
            queue[place] = child;
        }
    }
    return length;
}

/* Alpha-beta with the narrowest window. A result of `target` or more is a lower bound on the score;
 * any other is an upper bound. The mover has a safe move and no winning one. */
static int search(Solver *solver, const Node *node, uint64_t key, int target)
{
    uint64_t nodes_before = solver->nodes++;
    if (solver->nodes % NODES_PER_PAUSE == 0)
        pause_search(solver);
    solver->stopped |= solver->nodes > solver->node_limit;

    Expansion expansion;
    const ChildNode *queue[WIDEST_BOARD];
    solver->expand(&solver->shape, &solver->table, node, target, &expansion);
    int length = queue_children(&solver->table, &expansion, target, queue);
    int best = expansion.score;
    for (int i = 0; i < length && best < target && !solver->stopped; i++) {
        const ChildNode *child = queue[i];
        int score = child->same_mover ? search(solver, &child->node, child->key, target)
                                      : -search(solver, &child->node, child->key, 1 - target);
        best = larger(best, score);
    }
    if (!solver->stopped)
        table_store(&solver->table, key, target, best, solver->nodes - nodes_before);
    return best;
}

Bounds search_known_bounds(const Solver *solver, const Node *node)
{
    if (winning_moves(solver->shape, node))
        return (Bounds){win_leaving(node->empty - 1), win_leaving(node->empty - 1)};
    Bounds near = near_bounds(node, safe_moves(solver->shape, node));
    Bounds stored = table_find(&solver->table, key_of(solver->shape, node));
    return (Bounds){larger(near.low, stored.low), smaller(near.high, stored.high)};
}

bool search_decide(Solver *solver, const Node *node, int target, uint64_t most_nodes,
                   Bounds *bounds)
{
    if (bounds->low >= target || bounds->high < target)
        return true;
    solver->node_limit = most_nodes == NO_NODE_LIMIT ? most_nodes : solver->nodes + most_nodes;
    solver->stopped = monotonic_now() >= solver->deadline;
    int score = search(solver, node, key_of(solver->shape, node), target);
    if (solver->stopped)
        return false;
    if (score >= target)
        bounds->low = score;
    else
        bounds->high = score;
    return true;
}
