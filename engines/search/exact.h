/* The exact values of positions and moves: from the game's solver, or from a bounded search if it
 * has none. They are VALUE_UNKNOWN if not found in time. */
#pragma once

#include "search/engine.h"

/* Of an unfinished position, for the player to move. */
Value exact_value(const Engine *engine, void *solver, const History *history, Nanos deadline);

typedef struct {
    Value value;
    /* It reaches the value. With no value, it does not lose within `safe_plies`, or is NOT_A_MOVE.
     */
    Move move;
    int safe_plies;
} Proof;

/* Of an unfinished position too. */
Proof exact_proof(const Engine *engine, void *solver, const History *history, Nanos deadline);

/* Of a legal move, for the player who makes it. */
Value exact_move_value(const Engine *engine, void *solver, const History *history, Move move,
                       Nanos deadline);

/* Fills in one value for each of the moves. They share the time. */
void exact_move_values(const Engine *engine, void *solver, const History *history,
                       const MoveList *moves, Nanos deadline, Value *values);
