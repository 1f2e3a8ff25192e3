/* What a game in C can add to the drawing of exam positions. A rules file does without. */
#pragma once

#include "rules/history.h"

/* Work is counted in positions and never in time, so that every machine draws the same exam. */
typedef struct {
    int64_t spent, limit;
} Budget;

static inline bool budget_is_spent(const Budget *budget)
{
    return budget->spent > budget->limit;
}

typedef struct {
    /* Whether `player` can force a win within so many plies of an unfinished position, by the
     * engine's exact solver. The answer means nothing if it leaves the budget spent. */
    bool (*wins_within)(void *solver, const History *history, int player, int plies,
                        Budget *budget);
    /* The same for a position and its mirror image. */
    uint64_t (*key)(const Position *position);
    /* The ways in which students get the rules wrong, the commonest first. Each place in the exam
     * sets a trap for one of them. */
    int misreading_count;
    int sure_traps; /* so many of the first can be caught at level 1 with no chance of escape */
    /* Changes the position after a move into what such a program believes it to be. */
    void (*misread)(int misreading, Move move, Position *after);
} ExamGuide;
