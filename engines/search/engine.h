/* What makes an engine for one game. All the rest, in this folder, is common to any game. */
#pragma once

#include "rules/history.h"
#include "rules/value.h"
#include "search/exam/guide.h"

/* A deadline is a time by monotonic_now(). */
#define NO_DEADLINE INT64_MAX

enum { LONGEST_VARIATION = 64 };

typedef double Score;

/* The moves that a search expects both sides to play, as far as they fit. */
typedef struct {
    int length;
    Move moves[LONGEST_VARIATION];
} Variation;

/* A move, and what the search knows about it. */
typedef struct {
    Variation line; /* starts with the move */
    Score score;    /* for the player to move, as in minimax.h */
    int depth;
    uint64_t nodes;
    Value value; /* VALUE_UNKNOWN unless win, draw or loss is proven */
    bool exact;  /* no move wins sooner or loses later */
} Choice;

/* Finds the true value of unfinished positions. It keeps what it learns from call to call. */
typedef struct {
    bool takes_hash; /* whether `table_bytes` means anything to it */
    void *(*create)(const Options *options, int64_t table_bytes);
    void (*destroy)(void *solver);
    /* VALUE_UNKNOWN if the deadline comes first. */
    Value (*value)(void *solver, const History *history, Nanos deadline);
    /* A move that has the value which was just found; NOT_A_MOVE if the deadline comes first. */
    Move (*best_move)(void *solver, const History *history, Value value, Nanos deadline);
    /* Brings a choice made by minimax up to whatever can be proven by the deadline. */
    void (*improve)(void *solver, const History *history, Nanos deadline, Choice *choice);
} ExactSolver;

typedef struct {
    const Game *game;
    const char *command;  /* that starts it: "link4-engine" */
    const char *examples; /* for --help */
    /* Guesses how well player 1 stands in an unfinished position, within ±LARGEST_GUESS. */
    Score (*evaluate)(const History *history);
    /* The legal moves, likely best first: the sooner the best is tried, the more is cut off.
     * A finished game has none. */
    void (*ordered_moves)(const History *history, MoveList *ordered);
    const ExactSolver *solver; /* NULL if there is none */
    const ExamGuide *exam;     /* likewise; it needs the solver */
    /* A position takes a thousand times as long as in a game written in C. So --depth ignores the
     * clock, or it would play differently from host to host. */
    bool is_slow;
} Engine;

/* The whole program: reads the command line, and returns the exit code. */
int engine_main(const Engine *engine, int argc, char **argv);
