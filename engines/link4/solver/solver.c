#include "link4/solver/solver.h"

#include <stdlib.h>

#include "base/memory.h"
#include "link4/solver/search.h"
#include "rules/link4.h"

enum { SMALL_BOARD_CELLS = 36 };

Solver *solver_create(int width, int height, size_t table_bytes)
{
    Solver *solver = allocate(1, sizeof *solver);
    solver->shape = shape_of(width, height);
    solver->expand = expander_for(solver->shape);
    solver->table = table_create(table_bytes);
    return solver;
}

void solver_share_table(Solver *solver, const char *path)
{
    /* A larger board needs a large table, which is slow without the huge pages of a private one. */
    if (solver->shape.width * solver->shape.height <= SMALL_BOARD_CELLS)
        table_share(&solver->table, path);
}

void solver_destroy(Solver *solver)
{
    if (solver)
        table_destroy(&solver->table);
    free(solver);
}

uint64_t solver_nodes(const Solver *solver)
{
    return solver->nodes;
}

Node node_of_position(const Solver *solver, const Position *position)
{
    Link4 board = link4_of(position);
    Cells mover = board.pieces[board.plies % 2];
    Cells opponent = board.pieces[1 - board.plies % 2];
    return (Node){
        .mover = mover,
        .opponent = opponent,
        .mover_threats = threats_of(solver->shape, mover, mover | opponent),
        .opponent_threats = threats_of(solver->shape, opponent, mover | opponent),
        .empty = board.width * board.height - board.plies,
    };
}

Value value_of_score(const Node *node, int score)
{
    if (score > 0)
        return (Value){VALUE_WIN, 1 + 2 * (win_leaving(node->empty - 1) - score)};
    if (score < 0)
        return (Value){VALUE_LOSS, 2 + 2 * (win_leaving(node->empty - 2) + score)};
    return (Value){VALUE_DRAW, 0};
}

int score_of_value(const Node *node, Value value)
{
    int size = value.kind == VALUE_DRAW ? 0 : win_leaving(node->empty - value.plies);
    return value.kind == VALUE_LOSS ? -size : size;
}

/* Most scores lie near 0, so start there and work outwards. The first question is whether the
 * player who would fill the last cell wins, which the follow-up rule is best at answering. */
static int next_target(const Node *node, Bounds bounds)
{
    if (bounds.low >= 0)
        return bounds.low + 1;
    if (bounds.high <= 0)
        return bounds.high;
    return node->empty % 2;
}

Value solver_value(Solver *solver, const Position *position, Nanos deadline)
{
    Node node = node_of_position(solver, position);
    Bounds bounds = search_known_bounds(solver, &node);
    solver->deadline = deadline;
    while (bounds.low < bounds.high)
        if (!search_decide(solver, &node, next_target(&node, bounds), NO_NODE_LIMIT, &bounds))
            return (Value){VALUE_UNKNOWN, 0};
    return value_of_score(&node, bounds.low);
}
