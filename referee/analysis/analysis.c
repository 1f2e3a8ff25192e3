#include "analysis/analysis.h"

#include <stdlib.h>

#include "base/memory.h"

Analysis analysis_make(const History *history)
{
    Analysis analysis = {history->length, allocate((size_t)history->length, sizeof(MoveValue))};
    History line = history_start(history->game, &history->options);
    for (int i = 0; i < history->length; i++) {
        analysis.moves[i].player = history_to_move(&line);
        analysis.moves[i].move = history->moves[i];
        history_play(&line, history->moves[i]);
    }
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
