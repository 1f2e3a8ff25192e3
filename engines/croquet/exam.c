/* What the exam needs to know about croquet: its solver's answers, and the rules that get missed.
 */
#include "croquet/engine.h"

#include "base/index.h"
#include "rules/croquet.h"

/* The solver needs no budget: it remembers every position, and there are few. */
static bool croquet_wins_within(void *solver, const History *history, int player, int plies,
                                Budget *budget)
{
    (void)budget;
    Value value = croquet_exact_solver.value(solver, history, NO_DEADLINE);
    bool has_the_move = history_to_move(history) == player;
    return value.kind == (has_the_move ? VALUE_WIN : VALUE_LOSS) && value.plies <= plies;
}

/* The mirror image has the players swapped. */
static uint64_t croquet_key(const Position *position)
{
    Croquet lawn = croquet_of(position);
    int us = lawn.mover;
    int them = 1 - us;
    const int facts[] = {lawn.position[us], lawn.position[them], lawn.exit[us], lawn.exit[them],
                         lawn.barred};
    return hash_bytes(0, facts, sizeof facts);
}

typedef enum {
    NOTHING_IS_BARRED,
    PASSING_LOSES, /* a loop over no moves returns the infinity that it began with */
    HOOPS_HOLD_NOBODY,
    ONLY_THE_STEP_IS_BARRED,
    EVERY_STEP_BARS, /* even one into a hoop, or on the home stretch alone */
    PASSING_BARS_NOTHING,
    CROQUET_MISREADINGS
} CroquetMisreading;

static bool must_pass(const Position *position)
{
    Move steps[CROQUET_LONGEST_STEP];
    croquet_list_steps(position, steps);
    return steps[0] == CROQUET_PASS;
}

static void croquet_misread(int misreading, Move step, Position *after)
{
    if (croquet_winner(after) != OUTCOME_OPEN)
        return;
    Croquet lawn = croquet_of(after);
    bool is_pass = step == CROQUET_PASS;
    if (misreading == NOTHING_IS_BARRED || (misreading == PASSING_BARS_NOTHING && is_pass))
        lawn.barred = 0;
    else if (misreading == ONLY_THE_STEP_IS_BARRED && !is_pass)
        lawn.barred &= 1U << step;
    else if (misreading == EVERY_STEP_BARS && !is_pass)
        lawn.barred = 1U << step | 1U << (9 - step);
    else if (misreading == HOOPS_HOLD_NOBODY)
        lawn.exit[0] = lawn.exit[1] = 0;
    else if (misreading == PASSING_LOSES && must_pass(after))
        lawn.position[1 - lawn.mover] = lawn.goal;
    memcpy(after, &lawn, sizeof lawn);
}

const ExamGuide croquet_exam_guide = {
    .wins_within = croquet_wins_within,
    .key = croquet_key,
    .misreading_count = CROQUET_MISREADINGS,
    .misread = croquet_misread,
};
