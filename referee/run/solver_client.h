/* Keeps several of our engine programs solving the positions of some games, while the loop goes on.
 */
#pragma once

#include <uv.h>

#include "analysis/solve_order.h"
#include "store/solutions_file.h"

typedef struct SolverClient SolverClient;

typedef struct {
    SolveGoal goal;
    SolutionsFile *store; /* what it has is not asked again, and what is found goes there */
    int engines;          /* at most: each starts when there is a question for it */
    /* Called a few times a second, and before `done`. May be NULL. */
    void (*progress)(void *context, SolveCounts counts);
    /* Called once, from the loop, after which the client is gone. `failure` is NULL unless an
     * engine let us down; running out of time is no failure, and leaves values unknown. */
    void (*done)(void *context, const Error *failure);
    void *context;
} SolverJob;

/* A failure to start is reported through `done` too. */
SolverClient *solver_client_start(uv_loop_t *loop, const SolverJob *job);

/* Ends it early; `done` follows. The store is not used after this. */
void solver_client_stop(SolverClient *client);
