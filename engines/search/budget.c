#include "search/budget.h"

#include <sys/param.h>

enum {
    /* A solver's first moves are its hard ones, and what it proves there serves all the rest. */
    MOVES_WITH_A_SOLVER = 6,
    MOVES_WITH_A_SEARCH = 25,
    MOST_MOVES_EXPECTED = 100,
};

/* What a move costs with no thought: the messages, and a search of one ply. */
#define BARE_MOVE (200 * MICROSECOND)
#define SLOW_BARE_MOVE (2 * MILLISECOND)

/* Its own, with this one. A rules file does not say how long its games are. */
static int moves_to_come(const History *history)
{
    const Game *game = history->game;
    if (!game->longest_game)
        return MOVES_WITH_A_SEARCH;
    int plies = game->longest_game(&history->options) - history->length;
    return MIN(MAX(plies, 0) / 2 + 1, MOST_MOVES_EXPECTED);
}

Nanos budget_for_move(const Engine *engine, const History *history, bool is_solving, Nanos bank,
                      Nanos increment)
{
    int moves = moves_to_come(history);
    Nanos spare = bank - moves * (engine->is_slow ? SLOW_BARE_MOVE : BARE_MOVE);
    int shares = MIN(moves + 1, is_solving ? MOVES_WITH_A_SOLVER : MOVES_WITH_A_SEARCH);
    /* The increment comes only after the move, so it cannot pay for more than the bank holds. */
    return MAX(MIN(spare / shares + increment * 3 / 4, bank / 2), 0);
}
