#include "analysis/analysis.h"

#include <stdlib.h>

#include "base/memory.h"

/* The best value is given out only together with a move that reaches it. */
static void take_best(MoveValue *move, const History *before, const Solution *solution)
{
    bool was_best =
        move->played.kind != VALUE_UNKNOWN && value_compare(move->played, solution->value) == 0;
    move->best_move = was_best ? move->move : NOT_A_MOVE;
    if (!was_best && *solution->move) {
        MoveList legal;
        history_legal(before, &legal);
        move->best_move = move_list_find(&legal, solution->move);
    }
    if (move->best_move != NOT_A_MOVE) {
        move->best = solution->value;
        move->safe_plies = solution->safe_plies;
    }
}

/* `after` is the value of the position that the move leads to, unless the game ends there. */
static void take_played(MoveValue *move, History *line, Value after)
{
    Position before = line->position;
    history_play(line, move->move);
    int outcome = history_outcome(line);
    if (outcome != OUTCOME_OPEN)
        move->played = value_before_move(value_of_outcome(outcome, move->player), true);
    else
        move->played = value_before_move(after, history_to_move(line) == move->player);
    history_undo(line, &before);
}

Analysis analysis_make(const History *history, const Solutions *solutions)
{
    Analysis analysis = {history->length, allocate((size_t)history->length, sizeof(MoveValue))};
    PositionKey *keys = position_keys(history);
    History line = history_start(history->game, &history->options);
    Solution here = solutions_get(solutions, keys[0]);
    for (int i = 0; i < history->length; i++) {
        MoveValue *move = &analysis.moves[i];
        *move = (MoveValue){.player = history_to_move(&line), .move = history->moves[i]};
        Solution next = solutions_get(solutions, keys[i + 1]);
        take_played(move, &line, next.value);
        take_best(move, &line, &here);
        history_play(&line, move->move);
        here = next;
    }
    free(keys);
    return analysis;
}

void analysis_free(Analysis *analysis)
{
    free(analysis->moves);
    *analysis = (Analysis){0};
}

static bool is_known(const MoveValue *move)
{
    return move->best.kind != VALUE_UNKNOWN && move->played.kind != VALUE_UNKNOWN;
}

int analysis_unknown_count(const Analysis *analysis)
{
    int count = 0;
    for (int i = 0; i < analysis->length; i++)
        count += !is_known(&analysis->moves[i]);
    return count;
}

Mistake analysis_mistake(const Analysis *analysis, int ply)
{
    const MoveValue *move = &analysis->moves[ply - 1];
    if (!is_known(move) || move->played.kind >= move->best.kind)
        return MISTAKE_NONE;
    if (move->best.kind == VALUE_DRAW)
        return MISTAKE_DRAW_TO_LOSS;
    return move->played.kind == VALUE_DRAW ? MISTAKE_WIN_TO_DRAW : MISTAKE_WIN_TO_LOSS;
}

const char *mistake_phrase(Mistake mistake)
{
    static const char *const phrases[] = {
        [MISTAKE_WIN_TO_DRAW] = "turned a win into a draw",
        [MISTAKE_WIN_TO_LOSS] = "turned a win into a loss",
        [MISTAKE_DRAW_TO_LOSS] = "turned a draw into a loss",
    };
    return phrases[mistake];
}

bool analysis_is_blunder(const Analysis *analysis, int ply)
{
    const MoveValue *move = &analysis->moves[ply - 1];
    if (move->played.kind != VALUE_LOSS || move->played.plies > PLAIN_BLUNDER_PLIES)
        return false;
    if (move->best.kind == VALUE_UNKNOWN)
        return move->safe_plies > move->played.plies;
    return value_compare(move->best, (Value){VALUE_LOSS, move->played.plies + 1}) > 0;
}

/* Who wins after the move when both then play perfectly. */
static int promised_winner(const MoveValue *move)
{
    if (move->played.kind == VALUE_DRAW)
        return OUTCOME_DRAW;
    return move->played.kind == VALUE_WIN ? move->player : other_player(move->player);
}

Decision analysis_decision(const Analysis *analysis, int opening, int winner)
{
    if (analysis->length == 0)
        return (Decision){DECIDED_BY_FAULT, 0};
    const MoveValue *last = &analysis->moves[analysis->length - 1];
    if (last->played.kind != VALUE_UNKNOWN && promised_winner(last) != winner)
        return (Decision){DECIDED_BY_FAULT, 0};
    for (int ply = analysis->length; ply >= 1; ply--) {
        if (!is_known(&analysis->moves[ply - 1]))
            return (Decision){DECIDED_UNKNOWN, 0};
        if (analysis_mistake(analysis, ply) != MISTAKE_NONE)
            return (Decision){ply > opening ? DECIDED_BY_MOVE : DECIDED_BY_OPENING, ply};
    }
    return (Decision){DECIDED_FROM_START, 0};
}
