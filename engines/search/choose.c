#include "search/choose.h"

#include "os/now.h"
#include "search/score.h"

enum { QUICK_DEPTH = 6 };

/* False, with the choice no better than it was, if the deadline comes first. */
static bool search_to(const Engine *engine, const History *history, int depth, Nanos deadline,
                      Choice *choice)
{
    Search search = {
        .engine = engine, .depth = depth, .deadline = deadline, .node_limit = UINT64_MAX};
    SearchResult result = minimax(&search, history);
    choice->nodes += search.nodes;
    if (search.stopped)
        return false;
    choice->line = result.line;
    choice->score = result.score;
    choice->depth = depth;
    choice->value = search_value(&search, result.score);
    choice->exact = choice->value.kind != VALUE_UNKNOWN;
    return true;
}

/* Each search takes several times as long as the one before, so the shallow ones cost little, and
 * there is always a move in hand when the clock runs out. */
static Choice deepen(const Engine *engine, const History *history, int depth, Nanos deadline)
{
    Choice choice = {0};
    bool has_time = search_to(engine, history, 1, NO_DEADLINE, &choice);
    while (has_time && choice.depth < depth && !choice.exact)
        has_time = search_to(engine, history, choice.depth + 1, deadline, &choice);
    return choice;
}

Choice choose_by_depth(const Engine *engine, const History *history, int depth, Nanos deadline)
{
    if (!engine->is_slow)
        return deepen(engine, history, depth, deadline);
    Choice choice = {0};
    search_to(engine, history, depth, NO_DEADLINE, &choice);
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
    if (!engine->solver)
        return deepen(engine, history, MAX_PLIES, deadline);

    /* Most positions are solved at once, and then a deep minimax would only waste time. */
    Choice quick = deepen(engine, history, QUICK_DEPTH, after_share(deadline, 16));
    if (!quick.exact)
        engine->solver->improve(solver, history, after_share(deadline, 8), &quick);
    if (quick.exact)
        return quick;

    Choice choice = deepen(engine, history, MAX_PLIES, after_share(deadline, 8));
    if (!choice.exact)
        engine->solver->improve(solver, history, deadline, &choice);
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
