/* The exact value of each move of a game, and what follows: the mistakes and the deciding move. */
#pragma once

#include "rules/history.h"
#include "rules/value.h"

/* Both values are for the player who moved. */
typedef struct {
    int player;
    Move move;
    Value best, played;
    Move best_move; /* one that has the best value, when that is known */
} MoveValue;

/* `moves[0]` is ply 1. */
typedef struct {
    int length;
    MoveValue *moves;
} Analysis;

/* With every value unknown. */
Analysis analysis_make(const History *history);
void analysis_free(Analysis *analysis);

/* How many moves have a value that is not known. */
int analysis_unknown_count(const Analysis *analysis);

typedef enum {
    MISTAKE_NONE,
    MISTAKE_WIN_TO_DRAW,
    MISTAKE_WIN_TO_LOSS,
    MISTAKE_DRAW_TO_LOSS,
} Mistake;

Mistake analysis_mistake(const Analysis *analysis, int ply);
/* "turned a win into a draw"; NULL for MISTAKE_NONE. */
const char *mistake_phrase(Mistake mistake);

typedef enum {
    DECIDED_UNKNOWN,    /* by a move that was not solved in time, if by any */
    DECIDED_BY_MOVE,    /* the last mistake */
    DECIDED_BY_OPENING, /* the last mistake was a move that the players were given */
    DECIDED_FROM_START, /* there was no mistake */
    DECIDED_BY_FAULT,   /* the result is not the one that the last position promised */
} DecisionKind;

typedef struct {
    DecisionKind kind;
    int ply; /* for BY_MOVE and BY_OPENING; otherwise 0 */
} Decision;

/* `winner` is as in a Result, and the first `opening` moves were given. */
Decision analysis_decision(const Analysis *analysis, int opening, int winner);
