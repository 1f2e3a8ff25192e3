/* Has our engine program find the value of every move of some games, while the loop goes on. */
#pragma once

#include <uv.h>

#include "analysis/analysis.h"

typedef struct Analyst Analyst;

/* Called once, from the loop, after which the analyst is gone. `failure` is NULL unless the engine
 * let us down; running out of time is no failure, and leaves values unknown. */
typedef void (*AnalystDone)(void *context, const Error *failure);

typedef struct {
    const Line *lines;  /* of one game and one set of options; read during analyst_start only */
    Analysis *analyses; /* one for each line: made here, filled in until the end, freed by you */
    size_t count;
    Nanos budget;       /* for all of them. The latest moves, which are the easiest, come first. */
    bool in_background; /* at the lowest priority, so that it slows no game */
    AnalystDone done;
    void *context;
} AnalystJob;

/* A failure to start is reported through `done` too. */
Analyst *analyst_start(uv_loop_t *loop, const AnalystJob *job);

/* Ends it early; `done` follows. */
void analyst_stop(Analyst *analyst);

/* Does a job on a loop of its own, and waits. `done` and `context` are not used. */
bool analyst_run(const AnalystJob *job, Error *error);
