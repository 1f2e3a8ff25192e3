/* Decides what each of several engines is asked next, so that a limited time explains the most.
 *
 * An engine takes a game and walks back from its end: late positions are quick, and what it learns
 * there helps with the earlier ones. There are many passes over the games, with ever more time for
 * a position, so that a hard one hides no easy one. The first passes go back only as far as the
 * deciding move. The passes over all the moves start later, and stay behind them. */
#pragma once

#include "analysis/analysis.h"

typedef struct {
    History history;
    int opening; /* how many of the moves were given */
    int winner;  /* as in a Result */
} GameToSolve;

/* Games of one set of rules and options, the most important first. They are read when they are
 * wanted, so a long log takes little memory. */
typedef struct {
    size_t count;
    /* False for one that cannot be read, which is then left out. */
    bool (*read)(const void *owner, size_t index, GameToSolve *game);
    const void *owner;
} GameSource;

/* The games must last as long as the source. */
GameSource game_source_of(const GameToSolve *games, size_t count);

typedef struct {
    GameSource games;
    bool only_deciding; /* otherwise every move gets its value */
    Nanos budget;       /* no question gets more */
} SolveGoal;

typedef struct {
    size_t decided; /* games whose deciding move is known, or that are known to have none */
    size_t solved;  /* games with a value for every move */
} SolveCounts;

typedef struct {
    PositionKey key;
    const History *history; /* lasts until this engine's next step */
    int plies;              /* that lead to the position */
    int time_ms;
} SolverQuestion;

typedef enum {
    SOLVE_ASK,      /* put the question, and add its solution before this engine's next step */
    SOLVE_GO_ON,    /* step again */
    SOLVE_WAIT,     /* step again when another engine has answered */
    SOLVE_FINISHED, /* there is nothing more to ask */
} SolveStep;

typedef struct SolveOrder SolveOrder;

SolveOrder *solve_order_make(const SolveGoal *goal, const Solutions *solutions, int engines);
void solve_order_free(SolveOrder *order);

/* For one engine, counted from 0. A step reads at most one game. */
SolveStep solve_order_step(SolveOrder *order, int engine, SolverQuestion *question);
SolveCounts solve_order_counts(const SolveOrder *order);
