#include "search/exact.h"

#include "os/now.h"
#include "search/score.h"

/* Without a deadline a search must still end, and every machine should prove the same. */
enum { MOST_NODES_WITHOUT_DEADLINE = 100 * 1000 };

/* Far enough to show that a move which loses within four plies was needless. */
enum { SAFETY_PLIES = 5 };

static Score no_guess(const History *history)
{
    (void)history;
    return 0;
}

/* The first depth that shows a win or a loss shows the quickest win, or the slowest loss. */
static Proof prove_by_search(const Engine *engine, const History *history, int deepest,
                             Nanos deadline)
{
    /* A guess proves nothing, and when all guesses are equal the most is cut off. */
    Engine prover = *engine;
    prover.evaluate = no_guess;
    Search search = {
        .engine = &prover,
        .deadline = deadline,
        .node_limit = deadline == NO_DEADLINE ? MOST_NODES_WITHOUT_DEADLINE : UINT64_MAX,
    };
    Proof proof = {.move = NOT_A_MOVE};
    while (proof.value.kind == VALUE_UNKNOWN && !search.stopped && search.depth < deepest) {
        search.depth++;
        search.has_guessed = false;
        SearchResult result = minimax(&search, history);
        if (!search.stopped)
            proof =
                (Proof){search_value(&search, result.score), result.line.moves[0], search.depth};
    }
    return proof;
}

Value exact_value(const Engine *engine, void *solver, const History *history, Nanos deadline)
{
    return engine->solver ? engine->solver->value(solver, history, deadline)
                          : prove_by_search(engine, history, MAX_PLIES, deadline).value;
}

Proof exact_proof(const Engine *engine, void *solver, const History *history, Nanos deadline)
{
    if (!engine->solver)
        return prove_by_search(engine, history, MAX_PLIES, deadline);
    Proof proof = {exact_value(engine, solver, history, deadline), NOT_A_MOVE, 0};
    if (proof.value.kind != VALUE_UNKNOWN)
        proof.move = engine->solver->best_move(solver, history, proof.value, deadline);
    return proof.move != NOT_A_MOVE ? proof
                                    : prove_by_search(engine, history, SAFETY_PLIES, NO_DEADLINE);
}

Value exact_move_value(const Engine *engine, void *solver, const History *history, Move move,
                       Nanos deadline)
{
    int mover = history_to_move(history);
    History next = *history;
    history_play(&next, move);
    if (history_is_over(&next))
        return value_before_move(value_of_outcome(history_outcome(&next), mover), true);
    return value_before_move(exact_value(engine, solver, &next, deadline),
                             history_to_move(&next) == mover);
}

void exact_move_values(const Engine *engine, void *solver, const History *history,
                       const MoveList *moves, Nanos deadline, Value *values)
{
    /* Each move first gets a fair share, so that a hard one cannot hide the easy ones after it. */
    for (int i = 0; i < moves->count; i++) {
        Nanos now = monotonic_now();
        Nanos share_ends = now + (deadline - now) / (moves->count - i);
        values[i] = deadline == NO_DEADLINE
                        ? (Value){VALUE_UNKNOWN, 0}
                        : exact_move_value(engine, solver, history, moves->moves[i], share_ends);
    }
    for (int i = 0; i < moves->count; i++)
        if (values[i].kind == VALUE_UNKNOWN)
            values[i] = exact_move_value(engine, solver, history, moves->moves[i], deadline);
}
