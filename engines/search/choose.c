#include "search/choose.h"

#include "os/now.h"
#include "search/score.h"

enum { QUICK_DEPTH = 6 };

Choice choose_by_depth(const Engine *engine, const History *history, int depth, Nanos deadline)
{
    int plies_left = history->game->longest_game(&history->options) - history->length;
    Choice choice = {0};
    /* Each search takes several times as long as the one before, so the shallow ones cost little,
     * and there is always a move in hand when the clock runs out. */
    while (choice.depth < depth && !choice.exact) {
        Search search = {
            .engine = engine,
            .depth = choice.depth + 1,
            .deadline = choice.depth == 0 ? NO_DEADLINE : deadline,
            .node_limit = UINT64_MAX,
        };
        SearchResult result = minimax(&search, &history->position);
        choice.nodes += search.nodes;
        if (search.stopped)
            break;
        choice.line = result.line;
        choice.score = result.score;
        choice.depth = search.depth;
        choice.value = score_to_value(result.score);
        if (choice.value.kind == VALUE_UNKNOWN && search.depth >= plies_left)
            choice.value.kind = VALUE_DRAW;
        choice.exact = choice.value.kind != VALUE_UNKNOWN;
    }
    return choice;
}

/* The time when one of `parts` equal parts of what is left has passed. */
static Nanos after_share(Nanos deadline, int parts)
{
    Nanos now = monotonic_now();
    return now + (deadline - now) / parts;
}

Choice choose_best(const Engine *engine, void *solver, const History *history, Nanos deadline)
{
    /* Most positions are solved at once, and then a deep minimax would only waste time. */
    Choice quick = choose_by_depth(engine, history, QUICK_DEPTH, after_share(deadline, 16));
    if (!quick.exact)
        engine->solver->improve(solver, &history->position, after_share(deadline, 8), &quick);
    if (quick.exact)
        return quick;

    Choice choice = choose_by_depth(engine, history, MAX_PLIES, after_share(deadline, 8));
    if (!choice.exact)
        engine->solver->improve(solver, &history->position, deadline, &choice);
    choice.nodes += quick.nodes;
    quick.nodes = choice.nodes;
    /* A stall of the host can leave the second attempt knowing less than the first. */
    bool quick_knows_more = choice.value.kind == VALUE_UNKNOWN &&
                            (quick.value.kind != VALUE_UNKNOWN || quick.depth > choice.depth);
    return quick_knows_more ? quick : choice;
}

Nanos thinking_time(Nanos limit)
{
    /* A busy host can keep us waiting for a few time slices, however short the limit is. */
    Nanos reserve = 12 * MILLISECOND + limit / 10;
    return limit - reserve > limit / 3 ? limit - reserve : limit / 3;
}
