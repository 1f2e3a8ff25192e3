/* The exact link4 solver. docs/internals/solver.md says how it works.
 *
 * A position must be unfinished and of the solver's size. A deadline is a CLOCK_MONOTONIC time in
 * nanoseconds. What one call learns stays in the table and speeds up the next. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "rules/game.h"
#include "rules/value.h"

#define SOLVER_NO_DEADLINE INT64_MAX

enum { SOLVER_LONGEST_LINE = 64 };

typedef struct Solver Solver;

/* The table starts tiny and grows with the work done, to `table_bytes` at most, or to as much of
 * that as the system grants. */
Solver *solver_create(int width, int height, size_t table_bytes);
/* Uses a file as its table if that pays, together with other solvers of the same size of board. */
void solver_share_table(Solver *solver, const char *path);
void solver_destroy(Solver *solver);

/* VALUE_UNKNOWN if the deadline comes first. */
Value solver_value(Solver *solver, const Position *position, Nanos deadline);

/* A move that has the position's value, which is quick to find once the value has been. NOT_A_MOVE
 * if the deadline comes first. */
Move solver_best_move(Solver *solver, const Position *position, Value value, Nanos deadline);

/* The positions searched by all calls so far. */
uint64_t solver_nodes(const Solver *solver);

typedef struct {
    Move move;
    /* VALUE_UNKNOWN unless win, draw or loss is proven. If not `exact`, `plies` is a promise about
     * `move`: a win comes no later, and a loss no sooner. */
    Value value;
    bool exact;
    int depth; /* plies to the proven end; with no such proof, plies in which `move` cannot lose */
    uint64_t nodes;
    Move line[SOLVER_LONGEST_LINE]; /* best play as far as it is known, starting with `move` */
    int line_length;
} SolverChoice;

/* The best move that can be proven by the deadline. `fallback`, a legal move, is chosen unless
 * another is proven to reach a score that it is not. */
SolverChoice solver_choose(Solver *solver, const Position *position, Move fallback, Nanos deadline);
