/* Choosing a move against the clock. The line must be unfinished. */
#pragma once

#include "rules/history.h"
#include "search/engine.h"

/* The move of minimax at this depth, or at the greatest depth finished by the deadline. An engine
 * that `is_slow` always finishes. */
Choice choose_by_depth(const Engine *engine, const History *history, int depth, Nanos deadline);

/* A good move by minimax, and then the best that any exact solver can prove in time. */
Choice choose_best(const Engine *engine, void *solver, const History *history, Nanos deadline);

/* How much of a time limit to think for. The rest is for the reply to arrive in. */
Nanos thinking_time(Nanos limit);
