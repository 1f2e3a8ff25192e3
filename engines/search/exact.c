#include "search/exact.h"

#include "os/now.h"

Value exact_move_value(const Engine *engine, void *solver, const Position *position, Move move,
                       Nanos deadline)
{
    const Game *game = engine->game;
    Position next = *position;
    game->play(&next, move);
    int outcome = game->outcome(&next);
    if (outcome == OUTCOME_OPEN)
        return value_before_move(engine->solver->value(solver, &next, deadline));
    if (outcome == OUTCOME_DRAW)
        return (Value){VALUE_DRAW, 0};
    return (Value){outcome == game->to_move(position) ? VALUE_WIN : VALUE_LOSS, 1};
}

void exact_move_values(const Engine *engine, void *solver, const Position *position,
                       const MoveList *moves, Nanos deadline, Value *values)
{
    /* Each move first gets a fair share, so that a hard one cannot hide the easy ones after it. */
    for (int i = 0; i < moves->count; i++) {
        Nanos now = monotonic_now();
        Nanos share_ends = now + (deadline - now) / (moves->count - i);
        values[i] = exact_move_value(engine, solver, position, moves->moves[i], share_ends);
    }
    for (int i = 0; i < moves->count; i++)
        if (values[i].kind == VALUE_UNKNOWN)
            values[i] = exact_move_value(engine, solver, position, moves->moves[i], deadline);
}
