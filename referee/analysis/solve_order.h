/* Decides what to ask the solver next, so that a limited time explains as much as it can.
 *
 * The solver gets a short time for each question, and keeps what it has learned. Every move is
 * tried once, from the end of the game backwards, so that a hard position hides no easy one before
 * it. Then it goes back to the end, and stays with each move until it is solved. */
#pragma once

#include "analysis/analysis.h"
#include "base/memory.h"

/* One move of one game. */
typedef struct {
    const History *history;
    int ply;
    MoveValue *findings;
    int legal_count;
    Move *legal;
    /* For the mover: the value of each legal move, and after those, of the position itself. NULL
     * until its turn comes, since a rules file takes time to say what is legal. */
    Value *values;
} MoveToSolve;

typedef struct {
    History *histories;
    LIST_OF(MoveToSolve) subjects;
    size_t subject; /* the one in hand */
    int step;       /* how far its round of questions has come */
    bool insists;   /* every move has had its first round */
} SolveOrder;

/* Makes an analysis for each history, which the answers fill in. The histories are copied. */
SolveOrder solve_order_make(const History *histories, Analysis *analyses, size_t count);
void solve_order_free(SolveOrder *order);

/* Adds the line of play whose value is wanted now. False when everything is solved. */
bool solve_order_ask(SolveOrder *order, Text *question);

/* That line. With a rules file it may be a finished game, which the solver does not take. The order
 * asks the rules about no other position off the histories. */
History solve_order_line(const SolveOrder *order);

/* Takes the value for the player to move after that line, which may be unknown. */
void solve_order_answer(SolveOrder *order, Value value);
