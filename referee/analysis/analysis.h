/* The exact value of each move of a game, and what follows: the mistakes and the deciding move. */
#pragma once

#include "analysis/solutions.h"

/* Both values are for the player who moved. */
typedef struct {
    int player;
    Move move;
    Value best, played;
    /* One that has the best value. When that is unknown, one that does not lose within
     * `safe_plies`, or NOT_A_MOVE. */
    Move best_move;
    int safe_plies;
} MoveValue;

/* `moves[0]` is ply 1. */
typedef struct {
    int length;
    MoveValue *moves;
} Analysis;

/* With the values that the solutions give. */
Analysis analysis_make(const History *history, const Solutions *solutions);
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

enum { PLAIN_BLUNDER_PLIES = 4 };

/* Whether the move loses within so few plies, when another holds out for a turn longer or more.
 * That needs no best value, and it can be so in a position that was lost anyway. */
bool analysis_is_blunder(const Analysis *analysis, int ply);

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
