/* Proves who can force a win, and how soon, within a budget. It never guesses. */
#pragma once

#include "search/engine.h"

enum { TRUE_RULES = -1 };

/* Once the budget is spent, no answer means anything until prover_allow is called. */
typedef struct {
    const Engine *engine;
    void *solver;   /* NULL if the game has none */
    int misreading; /* one of the guide's to play by, or TRUE_RULES */
    Budget budget;
    bool met_horizon; /* a search left some line unfinished */
} Prover;

Prover prover_open(const Engine *engine, const Options *options);
void prover_close(Prover *prover);

/* The budget for what is asked from now on. */
void prover_allow(Prover *prover, int64_t positions);
/* Plays a legal move, and charges for it. */
void prover_play(Prover *prover, History *history, Move move);

/* These leave the history as it was. A move counts among the plies. */
bool wins_within(Prover *prover, History *history, int player, int plies);
bool wins_after(Prover *prover, History *history, Move move, int player, int plies);
/* For the player who makes the move. VALUE_UNKNOWN unless it wins or loses within the plies. */
Value value_within(Prover *prover, History *history, Move move, int plies);

/* How a move ends with best play, for the player who makes it. */
typedef struct {
    ValueKind kind;
    int open_for; /* if that is unknown: the plies within which neither player can force a win */
} Fate;

/* Of a move that is known to be open for so many plies. It sets its own budget. */
Fate fate_of(Prover *prover, History *history, Move move, int open_for, int64_t positions);
