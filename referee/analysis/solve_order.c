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
        return subject->legal_count;
    int played = 0;
    while (subject->legal[played] != subject->findings->move)
        played++;
    return played;
}

/* The best value is given out only together with a move that reaches it. */
static void update_findings(const MoveToSolve *subject)
{
    MoveValue *findings = subject->findings;
    Value best = subject->values[value_place(subject, STEP_POSITION)];
    findings->played = subject->values[value_place(subject, STEP_PLAYED)];
    for (int i = 0; is_known(best) && i < subject->legal_count; i++) {
        if (value_compare(subject->values[i], best) == 0) {
            findings->best = best;
            findings->best_move = subject->legal[i];
            return;
        }
    }
}

static History line_before(const MoveToSolve *subject)
{
    History history = *subject->history;
    history_rewind(&history, subject->ply - 1);
    return history;
}

/* The solver takes no finished position, and a move that ends the game needs none. */
static void list_moves(MoveToSolve *subject)
{
    History before = line_before(subject);
    MoveList legal;
    history_legal(&before, &legal);
    /* Rules that have failed allow nothing. */
    if (!move_list_has(&legal, subject->findings->move))
        legal = (MoveList){1, {subject->findings->move}};
    subject->legal_count = legal.count;
    subject->legal = allocate((size_t)legal.count, sizeof *subject->legal);
    subject->values = allocate((size_t)legal.count + 1, sizeof *subject->values);
    for (int i = 0; i < legal.count; i++) {
        bool is_cheap = !before.game->source || legal.moves[i] == subject->findings->move;
        int outcome = is_cheap ? history_outcome_after(&before, legal.moves[i]) : OUTCOME_OPEN;
        subject->legal[i] = legal.moves[i];
        subject->values[i] =
            value_before_move(value_of_outcome(outcome, subject->findings->player), true);
    }
    update_findings(subject);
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
                LIST_ADD(&order.subjects,
                         (MoveToSolve){.history = &order.histories[game],
                                       .ply = ply,
                                       .findings = &analyses[game].moves[ply - 1]});
        }
    }
    return order;
}

void solve_order_free(SolveOrder *order)
{
    for (size_t i = 0; i < order->subjects.count; i++) {
        free(order->subjects.items[i].legal);
        free(order->subjects.items[i].values);
    }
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
    for (; order->step < STEP_FIRST_MOVE + subject->legal_count; order->step++)
        if (is_worth_asking(subject, order->step))
            return true;
    order->step = STEP_PLAYED;
    return false;
}

static bool find_question(SolveOrder *order)
{
    for (; order->subject < order->subjects.count; order->subject++) {
        MoveToSolve *subject = &order->subjects.items[order->subject];
        if (!subject->values)
            list_moves(subject);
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

History solve_order_line(const SolveOrder *order)
{
    const MoveToSolve *subject = &order->subjects.items[order->subject];
    History history = line_before(subject);
    if (order->step != STEP_POSITION)
        history_play(&history, subject->legal[value_place(subject, order->step)]);
    return history;
}

bool solve_order_ask(SolveOrder *order, Text *question)
{
    if (!find_question(order))
        return false;
    History history = solve_order_line(order);
    history_write(&history, question);
    return true;
}

void solve_order_answer(SolveOrder *order, Value value)
{
    MoveToSolve *subject = &order->subjects.items[order->subject];
    if (order->step != STEP_POSITION) {
        History after = solve_order_line(order);
        value = value_before_move(value, history_to_move(&after) == subject->findings->player);
    }
    subject->values[value_place(subject, order->step)] = value;
    update_findings(subject);
    order->step++;
}
