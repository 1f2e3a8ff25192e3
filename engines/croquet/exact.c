/* The exact croquet solver: minimax to the end of the game, remembering every position's value.
 * Nobody moves backwards and passes cannot go on for ever, so no position leads back to itself. */
#include <stdlib.h>

#include "base/memory.h"
#include "croquet/engine.h"
#include "os/now.h"
#include "rules/croquet.h"
#include "search/exact.h"
#include "search/score.h"

enum {
    PLACES_A_HOOP = CROQUET_HOOP_SPACING + CROQUET_LONGEST_STEP,
    BAR_COUNT = 1 + 2 * CROQUET_LONGEST_STEP,
    NODES_PER_CLOCK_CHECK = 256,
    UNSOLVED = 0,
};

typedef struct {
    size_t place_count;
    /* The plies left with best play. Only one's own move can win, so odd is a win for the mover. */
    uint16_t *plies_left;
    uint64_t nodes;
    Nanos deadline;
} CroquetSolver;

/* Numbers the places on the lawn. A hoop is a different place for each way out of it. */
static size_t place_number(const Croquet *lawn, int player)
{
    int position = lawn->position[player];
    int within = lawn->exit[player] ? CROQUET_HOOP_SPACING + lawn->exit[player] - 1
                                    : position % CROQUET_HOOP_SPACING;
    int number = position / CROQUET_HOOP_SPACING * PLACES_A_HOOP + within;
    return (size_t)number;
}

/* Numbers the ways to be barred: not at all, by the opponent's step, or by the opponent's pass.
 * The last steps matter in no other way, since a player in a hoop passes only when barred. */
static size_t bar_number(const Croquet *lawn)
{
    if (!lawn->barred)
        return 0;
    int step = lawn->last_step[1 - lawn->mover];
    int number = step != CROQUET_PASS ? step : CROQUET_LONGEST_STEP + __builtin_ctz(lawn->barred);
    return (size_t)number;
}

/* The rules are the same for both players, so it only matters who is to move. */
static uint16_t *memory_of(const CroquetSolver *solver, const Position *position)
{
    Croquet lawn = croquet_of(position);
    size_t places =
        place_number(&lawn, lawn.mover) * solver->place_count + place_number(&lawn, 1 - lawn.mover);
    return &solver->plies_left[places * BAR_COUNT + bar_number(&lawn)];
}

static Value value_of_plies(int plies)
{
    if (plies == UNSOLVED)
        return (Value){VALUE_UNKNOWN, 0};
    return (Value){plies % 2 ? VALUE_WIN : VALUE_LOSS, plies};
}

/* UNSOLVED when time runs out. What was solved by then is kept for the next call. */
static int solve(CroquetSolver *solver, const Position *position)
{
    uint16_t *known = memory_of(solver, position);
    if (*known != UNSOLVED)
        return *known;
    if (++solver->nodes % NODES_PER_CLOCK_CHECK == 0 && monotonic_now() >= solver->deadline)
        return UNSOLVED;

    int best = UNSOLVED;
    Move steps[CROQUET_LONGEST_STEP];
    int count = croquet_list_steps(position, steps);
    for (int i = 0; i < count; i++) {
        Position next = *position;
        croquet_game.play(&next, steps[i]);
        if (croquet_winner(&next) != OUTCOME_OPEN)
            return *known = 1;
        int reply = solve(solver, &next);
        if (reply == UNSOLVED)
            return UNSOLVED;
        if (value_compare(value_of_plies(reply + 1), value_of_plies(best)) > 0)
            best = reply + 1;
    }
    return *known = (uint16_t)best;
}

static void *create(const Options *options, int64_t table_bytes)
{
    (void)table_bytes; /* the longest lawn needs under 5 MB */
    CroquetSolver *solver = allocate(1, sizeof *solver);
    size_t places = (size_t)options->values[CROQUET_GOAL] / CROQUET_HOOP_SPACING * PLACES_A_HOOP;
    solver->place_count = places;
    solver->plies_left = allocate(places * places * BAR_COUNT, sizeof *solver->plies_left);
    return solver;
}

static void destroy(void *context)
{
    CroquetSolver *solver = context;
    free(solver->plies_left);
    free(solver);
}

static Value value(void *context, const History *history, Nanos deadline)
{
    CroquetSolver *solver = context;
    solver->deadline = deadline;
    return value_of_plies(solve(solver, &history->position));
}

/* The position must be solved, which leaves little to do. A tie goes to the longest step. */
static Move best_move(void *solver, const History *history, Value best, Nanos deadline)
{
    (void)deadline;
    MoveList moves;
    croquet_engine.ordered_moves(history, &moves);
    for (int i = 0; i < moves.count - 1; i++) {
        Move move = moves.moves[i];
        Value reached = exact_move_value(&croquet_engine, solver, history, move, NO_DEADLINE);
        if (value_compare(reached, best) == 0)
            return move;
    }
    return moves.moves[moves.count - 1];
}

static void improve(void *context, const History *history, Nanos deadline, Choice *choice)
{
    CroquetSolver *solver = context;
    uint64_t nodes_before = solver->nodes;
    Value found = value(solver, history, deadline);
    choice->nodes += solver->nodes - nodes_before;
    if (found.kind == VALUE_UNKNOWN)
        return;

    choice->value = found;
    choice->exact = true;
    choice->score = value_to_score(found);
    choice->depth = found.plies;
    History reached = *history;
    choice->line.length = found.plies < LONGEST_VARIATION ? found.plies : LONGEST_VARIATION;
    for (int i = 0; i < choice->line.length; i++) {
        Value best = value(solver, &reached, NO_DEADLINE);
        choice->line.moves[i] = best_move(solver, &reached, best, NO_DEADLINE);
        history_play(&reached, choice->line.moves[i]);
    }
}

const ExactSolver croquet_exact_solver = {
    .create = create,
    .destroy = destroy,
    .value = value,
    .best_move = best_move,
    .improve = improve,
};
