/* One process of our engine program, which solves one position at a time. */
#pragma once

#include <uv.h>

#include "analysis/solve_order.h"

typedef struct SolverEngine SolverEngine;

/* Called from the loop, never after solver_engine_close. They may call either function below. */
typedef struct {
    void (*answered)(void *owner, PositionKey key, const Solution *solution);
    void (*failed)(void *owner, const Error *failure);
} SolverEvents;

/* Memory in which several engines share what they learn: a descriptor to close, or -1. It is taken
 * from the system only as it is used. */
int solver_table_open(void);

/* For the game and the options of `history`. `table` may be -1. NULL on failure. */
SolverEngine *solver_engine_start(uv_loop_t *loop, const History *history, int table,
                                  const SolverEvents *events, void *owner, Error *error);
void solver_engine_ask(SolverEngine *engine, const SolverQuestion *question);
/* At any time. The loop must run on, to free it. */
void solver_engine_close(SolverEngine *engine);
