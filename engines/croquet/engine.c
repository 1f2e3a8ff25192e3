/* What minimax needs to know about croquet: how to guess a position's worth, and what to try
 * first. */
#include "croquet/engine.h"

#include "rules/croquet.h"

enum { POINTS_A_PLACE = 2, POINTS_A_HOOP = 4, HELD_IN_HOOP = 16 };

static int progress(const Croquet *lawn, int player)
{
    int place = lawn->position[player];
    if (!lawn->exit[player])
        return POINTS_A_PLACE * place + POINTS_A_HOOP * (place / CROQUET_HOOP_SPACING);
    /* A player in a hoop has just one way out, so the opponent can often bar it again and again. */
    bool can_leave_now = lawn->mover == player && !(lawn->barred >> lawn->exit[player] & 1);
    int hoops_passed = place / CROQUET_HOOP_SPACING - 1;
    int points = POINTS_A_PLACE * place + POINTS_A_HOOP * hoops_passed;
    return can_leave_now ? points : points - HELD_IN_HOOP;
}

/* It is a race, so what counts is the lead. */
static Score croquet_evaluate(const History *history)
{
    Croquet lawn = croquet_of(&history->position);
    return progress(&lawn, 0) - progress(&lawn, 1);
}

/* The longest step first. */
static void croquet_ordered_moves(const History *history, MoveList *ordered)
{
    Move steps[CROQUET_LONGEST_STEP];
    ordered->count = history_is_over(history) ? 0 : croquet_list_steps(&history->position, steps);
    for (int i = 0; i < ordered->count; i++)
        ordered->moves[i] = steps[ordered->count - 1 - i];
}

const Engine croquet_engine = {
    .game = &croquet_game,
    .command = "croquet-engine",
    .examples = "  echo 43 | croquet-engine solve --all --set goal=40\n"
                "  croquet-engine explain 83 --depth 3\n"
                "  croquet-engine perft 10",
    .evaluate = croquet_evaluate,
    .ordered_moves = croquet_ordered_moves,
    .solver = &croquet_exact_solver,
    .exam = &croquet_exam_guide,
};
