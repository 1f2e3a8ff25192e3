#include "analysis/solve_order.h"

#include <stdlib.h>

/* A round of questions: the move that was played, the position, and then each legal move. */
enum { STEP_PLAYED, STEP_POSITION, STEP_FIRST_MOVE };

static bool is_known(Value value)
{
    return value.kind != VALUE_UNKNOWN;
}

/* The place in `values` that a step asks about. */
static int value_place(const MoveToSolve *subject, int step)
{
    if (step >= STEP_FIRST_MOVE)
        return step - STEP_FIRST_MOVE;
    if (step == STEP_POSITION)
        return subject->legal.count;
    int played = 0;
    while (subject->legal.moves[played] != subject->findings->move)
        played++;
    return played;
}

/* The best value is given out only together with a move that reaches it. */
static void update_findings(const MoveToSolve *subject)
{
    MoveValue *findings = subject->findings;
    Value best = subject->values[value_place(subject, STEP_POSITION)];
    findings->played = subject->values[value_place(subject, STEP_PLAYED)];
    for (int i = 0; is_known(best) && i < subject->legal.count; i++) {
        if (value_compare(subject->values[i], best) == 0) {
            findings->best = best;
            findings->best_move = subject->legal.moves[i];
            return;
        }
    }
}

/* Unknown while the game goes on. */
static Value value_of_last_move(int outcome, int mover)
{
    if (outcome == OUTCOME_OPEN)
        return (Value){VALUE_UNKNOWN, 0};
    if (outcome == OUTCOME_DRAW)
        return (Value){VALUE_DRAW, 0};
    return (Value){outcome == mover ? VALUE_WIN : VALUE_LOSS, 1};
}

/* The solver takes no finished position, and a move that ends the game needs none. */
static MoveToSolve move_to_solve_make(const History *history, int ply, MoveValue *findings)
{
    const Game *game = history->game;
    History before = *history;
    history_rewind(&before, ply - 1);
    MoveToSolve subject = {history, ply, findings, game->legal_moves(&before.position), {{0}}};
    for (int i = 0; i < subject.legal.count; i++) {
        Position after = before.position;
        game->play(&after, subject.legal.moves[i]);
        subject.values[i] = value_of_last_move(game->outcome(&after), findings->player);
    }
    update_findings(&subject);
    return subject;
}

SolveOrder solve_order_make(const History *histories, Analysis *analyses, size_t count)
{
    SolveOrder order = {.histories = allocate(count, sizeof *histories)};
    for (size_t game = 0; game < count; game++) {
        order.histories[game] = histories[game];
        analyses[game] = analysis_make(&histories[game]);
    }
    /* Late positions are quick, and what the solver learns there helps with the earlier ones. */
    for (int from_end = 0; from_end < MAX_PLIES; from_end++) {
        for (size_t game = 0; game < count; game++) {
            int ply = histories[game].length - from_end;
            if (ply >= 1)
                LIST_ADD(&order.subjects, move_to_solve_make(&order.histories[game], ply,
                                                             &analyses[game].moves[ply - 1]));
        }
    }
    return order;
}

void solve_order_free(SolveOrder *order)
{
    free(order->histories);
    free(order->subjects.items);
}

static bool is_worth_asking(const MoveToSolve *subject, int step)
{
    bool seeks_best_move = is_known(subject->values[value_place(subject, STEP_POSITION)]) &&
                           !is_known(subject->findings->best);
    return !is_known(subject->values[value_place(subject, step)]) &&
           (step < STEP_FIRST_MOVE || seeks_best_move);
}

/* Moves on to the next step of this round that is worth asking, if there is one. */
static bool find_step(SolveOrder *order, const MoveToSolve *subject)
{
    for (; order->step < STEP_FIRST_MOVE + subject->legal.count; order->step++)
        if (is_worth_asking(subject, order->step))
            return true;
    order->step = STEP_PLAYED;
    return false;
}

static bool find_question(SolveOrder *order)
{
    for (; order->subject < order->subjects.count; order->subject++) {
        const MoveToSolve *subject = &order->subjects.items[order->subject];
        bool is_found = find_step(order, subject);
        if (!is_found && order->insists)
            is_found = find_step(order, subject); /* in a new round */
        if (is_found)
            return true;
    }
    if (order->insists)
        return false;
    order->insists = true;
    order->subject = 0;
    return find_question(order);
}

bool solve_order_ask(SolveOrder *order, Text *question)
{
    if (!find_question(order))
        return false;
    const MoveToSolve *subject = &order->subjects.items[order->subject];
    History history = *subject->history;
    history_rewind(&history, subject->ply - 1);
    if (order->step != STEP_POSITION)
        history_play(&history, subject->legal.moves[value_place(subject, order->step)]);
    history_write(&history, question);
    return true;
}

void solve_order_answer(SolveOrder *order, Value value)
{
    MoveToSolve *subject = &order->subjects.items[order->subject];
    subject->values[value_place(subject, order->step)] =
        order->step == STEP_POSITION ? value : value_before_move(value);
    update_findings(subject);
    order->step++;
}
