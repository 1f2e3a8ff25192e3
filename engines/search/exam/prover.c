#include "search/exam/prover.h"

/* Not --hash: what the solver remembers decides what it can prove within a budget. */
#define TABLE_BYTES (16 * MIB)

Prover prover_open(const Engine *engine, const Options *options)
{
    void *solver = engine->exam ? engine->solver->create(options, TABLE_BYTES) : NULL;
    return (Prover){.engine = engine, .solver = solver, .misreading = TRUE_RULES};
}

void prover_close(Prover *prover)
{
    if (prover->solver)
        prover->engine->solver->destroy(prover->solver);
}

void prover_allow(Prover *prover, int64_t positions)
{
    prover->budget.limit = prover->budget.spent + positions;
}

void prover_play(Prover *prover, History *history, Move move)
{
    history_play(history, move);
    prover->budget.spent++;
    if (prover->misreading != TRUE_RULES)
        prover->engine->exam->misread(prover->misreading, move, &history->position);
}

/* The player needs one move that wins, and the opponent needs one that does not lose. */
static bool search_for_win(Prover *prover, History *history, int player, int plies)
{
    MoveList moves;
    prover->engine->ordered_moves(history, &moves);
    bool has_the_move = history_to_move(history) == player;
    for (int i = 0; i < moves.count && !budget_is_spent(&prover->budget); i++)
        if (wins_after(prover, history, moves.moves[i], player, plies) == has_the_move)
            return has_the_move;
    return !has_the_move;
}

/* A rules file tells the outcome along with the moves, which saves asking it twice. */
static int outcome_of(const History *history, int plies)
{
    if (history->game->source && plies > 0)
        history_to_move(history);
    return history_outcome(history);
}

bool wins_within(Prover *prover, History *history, int player, int plies)
{
    int outcome = outcome_of(history, plies);
    if (outcome != OUTCOME_OPEN)
        return outcome == player;
    bool has_solver = prover->solver && prover->misreading == TRUE_RULES;
    prover->met_horizon |= plies == 0 || has_solver;
    if (plies == 0)
        return false;
    if (has_solver)
        return prover->engine->exam->wins_within(prover->solver, history, player, plies,
                                                 &prover->budget);
    return search_for_win(prover, history, player, plies);
}

bool wins_after(Prover *prover, History *history, Move move, int player, int plies)
{
    Position before = history->position;
    prover_play(prover, history, move);
    bool wins = wins_within(prover, history, player, plies - 1);
    history_undo(history, &before);
    return wins;
}

static ValueKind kind_within(Prover *prover, History *history, Move move, int plies)
{
    int mover = history_to_move(history);
    if (wins_after(prover, history, move, mover, plies))
        return VALUE_WIN;
    return wins_after(prover, history, move, other_player(mover), plies) ? VALUE_LOSS
                                                                         : VALUE_UNKNOWN;
}

Value value_within(Prover *prover, History *history, Move move, int plies)
{
    ValueKind kind = kind_within(prover, history, move, plies);
    if (kind == VALUE_UNKNOWN)
        return (Value){VALUE_UNKNOWN, 0};
    int mover = history_to_move(history);
    int winner = kind == VALUE_WIN ? mover : other_player(mover);
    while (plies > 1 && wins_after(prover, history, move, winner, plies - 1))
        plies--;
    return (Value){kind, plies};
}

/* One ply further at a time, until the game is decided or the budget is spent. */
static Fate fate_by_deepening(Prover *prover, History *history, Move move, int open_for)
{
    for (;; open_for++) {
        prover->met_horizon = false;
        ValueKind kind = kind_within(prover, history, move, open_for + 1);
        if (budget_is_spent(&prover->budget) || open_for == MAX_PLIES)
            return (Fate){VALUE_UNKNOWN, open_for};
        if (kind != VALUE_UNKNOWN || !prover->met_horizon)
            return (Fate){kind == VALUE_UNKNOWN ? VALUE_DRAW : kind, 0};
    }
}

Fate fate_of(Prover *prover, History *history, Move move, int open_for, int64_t positions)
{
    if (prover->solver) {
        prover_allow(prover, positions);
        ValueKind kind = kind_within(prover, history, move, MAX_PLIES);
        if (!budget_is_spent(&prover->budget))
            return (Fate){kind == VALUE_UNKNOWN ? VALUE_DRAW : kind, 0};
    }
    prover_allow(prover, positions);
    return fate_by_deepening(prover, history, move, open_for);
}
