/* Fits the solver in solver/ to the shape that every engine's has. */
#include <stdlib.h>

#include "link4/engine.h"
#include "link4/solver/solver.h"
#include "protocol/shared_table.h"
#include "rules/link4.h"
#include "search/score.h"

_Static_assert((int)SOLVER_LONGEST_LINE <= (int)LONGEST_VARIATION, "the solver's line fits");

static void *create(const Options *options, int64_t table_bytes)
{
    Solver *solver = solver_create(options->values[LINK4_WIDTH], options->values[LINK4_HEIGHT],
                                   (size_t)table_bytes);
    const char *shared = getenv(SHARED_TABLE_VARIABLE);
    if (shared)
        solver_share_table(solver, shared);
    return solver;
}

static void destroy(void *solver)
{
    solver_destroy(solver);
}

static Value value(void *solver, const History *history, Nanos deadline)
{
    return solver_value(solver, &history->position, deadline);
}

static Move best_move(void *solver, const History *history, Value best, Nanos deadline)
{
    return solver_best_move(solver, &history->position, best, deadline);
}

static void improve(void *solver, const History *history, Nanos deadline, Choice *choice)
{
    SolverChoice found = solver_choose(solver, &history->position, choice->line.moves[0], deadline);
    choice->nodes += found.nodes;
    if (found.value.kind != VALUE_UNKNOWN)
        choice->score = value_to_score(found.value);
    else if (found.move == choice->line.moves[0])
        return;

    choice->value = found.value;
    choice->exact = found.exact;
    choice->depth = found.depth;
    choice->line.length = found.line_length;
    for (int i = 0; i < found.line_length; i++)
        choice->line.moves[i] = found.line[i];
}

const ExactSolver link4_exact_solver = {
    .takes_hash = true,
    .create = create,
    .destroy = destroy,
    .value = value,
    .best_move = best_move,
    .improve = improve,
};
