/* The search answers one kind of question: does this position score at least `target`? */
#pragma once

#include "link4/solver/expand.h"
#include "link4/solver/solver.h"

struct Solver {
    Shape shape;
    Expander *expand;
    Table table;
    uint64_t nodes;
    uint64_t node_limit;
    Nanos deadline;
    bool stopped; /* by the limit or the deadline, so the search's result means nothing */
};

#define NO_NODE_LIMIT UINT64_MAX

/* What is known of the score with no search. */
Bounds search_known_bounds(const Solver *solver, const Node *node);

/* Narrows `bounds` so that `target` is either reached (low >= target) or not (high < target).
 * Returns false if the solver's deadline comes first, or if it takes more than `most_nodes`. */
bool search_decide(Solver *solver, const Node *node, int target, uint64_t most_nodes,
                   Bounds *bounds);

Node node_of_position(const Solver *solver, const Position *position);
Value value_of_score(const Node *node, int score);
int score_of_value(const Node *node, Value value);
