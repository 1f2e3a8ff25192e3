#include "match/match.h"

#include <assert.h>

#include "base/json_write.h"

static MatchAction next_in_exam(const Match *match)
{
    if (match->starts == 0)
        return (MatchAction){MATCH_START_ENGINE, match->exam_seat};
    if (match_fault(match, match->exam_seat) || match->history.length > match->opening)
        return (MatchAction){MATCH_OVER, 0};
    return (MatchAction){MATCH_ASK_FOR_MOVE, match->exam_seat};
}

static MatchAction next_action(const Match *match)
{
    if (match->exam_seat)
        return next_in_exam(match);
    /* Seat 2 starts even when seat 1 could not: an engine that never ran must not win. */
    if (match->starts < 2)
        return (MatchAction){MATCH_START_ENGINE, match->starts + 1};
    if (match_fault(match, 1) || match_fault(match, 2) || history_is_over(&match->history))
        return (MatchAction){MATCH_OVER, 0};
    return (MatchAction){MATCH_ASK_FOR_MOVE, history_to_move(&match->history)};
}

static void add_move(Match *match, Move move, Nanos billed, const char *note)
{
    match->billed[match->history.length] = billed;
    match->movers[match->history.length] = (char)('0' + history_to_move(&match->history));
    json_key(&match->notes, NULL);
    text_add(&match->notes, note ? note : "null");
    match->has_notes |= note != NULL;
    history_play(&match->history, move);
}

MatchAction match_begin(Match *match, const History *opening)
{
    assert(!history_is_over(opening));
    *match = (Match){
        .history = history_start(opening->game, &opening->options),
        .opening = opening->length,
    };
    for (int i = 0; i < opening->length; i++)
        add_move(match, opening->moves[i], 0, NULL);
    return next_action(match);
}

MatchAction match_begin_exam(Match *match, const History *position)
{
    match_begin(match, position);
    match->exam_seat = history_to_move(position);
    return next_action(match);
}

MatchAction match_on_ready(Match *match)
{
    assert(next_action(match).step == MATCH_START_ENGINE);
    match->starts++;
    return next_action(match);
}

MatchAction match_on_move(Match *match, Move move, Nanos billed, const char *note)
{
    assert(next_action(match).step == MATCH_ASK_FOR_MOVE);
    assert(history_allows(&match->history, move));
    add_move(match, move, billed, note);
    return next_action(match);
}

MatchAction match_on_fault(Match *match, const Fault *fault)
{
    MatchAction failed_action = next_action(match);
    assert(failed_action.step != MATCH_OVER);
    assert(fault->detail && fault->reason != REASON_RULES);
    match->faults[failed_action.seat - 1] = fault_copy(fault);
    if (failed_action.step == MATCH_START_ENGINE)
        match->starts++;
    return next_action(match);
}

void match_free(Match *match)
{
    text_free(&match->notes);
    fault_free(&match->faults[0]);
    fault_free(&match->faults[1]);
}

const Fault *match_fault(const Match *match, int seat)
{
    assert(seat == 1 || seat == 2);
    const Fault *fault = &match->faults[seat - 1];
    return fault->detail ? fault : NULL;
}

int match_winner(const Match *match)
{
    assert(next_action(match).step == MATCH_OVER);
    if (match_fault(match, 1))
        return match_fault(match, 2) ? NO_WINNER : 2;
    if (match_fault(match, 2))
        return 1;
    return match->exam_seat ? NO_WINNER : history_outcome(&match->history);
}

Reason match_reason(const Match *match)
{
    for (int seat = 1; seat <= 2; seat++)
        if (match_fault(match, seat))
            return match_fault(match, seat)->reason;
    return REASON_RULES;
}
