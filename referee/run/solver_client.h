/* Has our engine program find the value of every move of some games, while the loop goes on. */
#pragma once

#include <uv.h>

#include "analysis/analysis.h"

typedef struct SolverClient SolverClient;

/* Called once, from the loop, after which the client is gone. `failure` is NULL unless the engine
 * let us down; running out of time is no failure, and leaves values unknown. */
typedef void (*SolverDone)(void *context, const Error *failure);

typedef struct {
    /* Of one game and one set of options. Only solver_client_start reads them. */
    const History *histories;
    Analysis *analyses; /* one for each history: made here, filled in until the end, freed by you */
    size_t count;
    Nanos budget;       /* for all of them. The latest moves, which are the easiest, come first. */
    bool in_background; /* at the lowest priority, so that it slows no game */
    SolverDone done;
    void *context;
} SolverJob;

/* A failure to start is reported through `done` too. */
SolverClient *solver_client_start(uv_loop_t *loop, const SolverJob *job);

/* Ends it early; `done` follows. */
void solver_client_stop(SolverClient *client);

/* Does a job on a loop of its own, and waits. `done` and `context` are not used. */
bool solver_client_run(const SolverJob *job, Error *error);
