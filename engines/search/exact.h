/* The exact values of a position's moves, from any game's solver. */
#pragma once

#include "search/engine.h"

/* The value of a legal move for the player who makes it, or VALUE_UNKNOWN if not found in time. */
Value exact_move_value(const Engine *engine, void *solver, const Position *position, Move move,
                       Nanos deadline);

/* Fills in one value for each of the moves. They share the time. */
void exact_move_values(const Engine *engine, void *solver, const Position *position,
                       const MoveList *moves, Nanos deadline, Value *values);
