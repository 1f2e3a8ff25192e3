#include "search/minimax.h"

#include <string.h>

#include "os/now.h"

enum { NODES_PER_CLOCK_CHECK = 256 };

static bool must_stop(Search *search)
{
    if (search->nodes % NODES_PER_CLOCK_CHECK == 0 &&
        (search->nodes >= search->node_limit || monotonic_now() >= search->deadline))
        search->stopped = true;
    return search->stopped;
}

/* A finished game has a true score. At the depth limit, a guess has to do. */
static int leaf_score(const Search *search, const Position *position, int outcome, int ply)
{
    if (outcome == OUTCOME_DRAW)
        return 0;
    if (outcome != OUTCOME_OPEN)
        return outcome == search->max_player ? WIN_SCORE - ply : ply - WIN_SCORE;
    int guess = search->engine->evaluate(position);
    return search->max_player == 1 ? guess : -guess;
}

static void set_line(Variation *line, Move first, const Variation *rest)
{
    line->moves[0] = (uint8_t)first;
    memcpy(line->moves + 1, rest->moves, LONGEST_VARIATION - 1);
    line->length = rest->length < LONGEST_VARIATION ? rest->length + 1 : LONGEST_VARIATION;
}

/* The score is exact when it lies inside the window. Otherwise one of the players has a better
 * choice higher up, and the score only shows on which side of the window the truth lies. */
static SearchResult alpha_beta(Search *search, const Position *position, int ply, Window window)
{
    const Game *game = search->engine->game;
    Visit visit = {.position = position, .ply = ply, .window = window};
    bool maximizing = game->to_move(position) == search->max_player;
    SearchResult best = {.score = maximizing ? -WIN_SCORE : WIN_SCORE};
    search->nodes++;

    int outcome = game->outcome(position);
    if (outcome != OUTCOME_OPEN || ply == search->depth)
        best.score = leaf_score(search, position, outcome, ply);
    else
        visit.moves = search->engine->ordered_moves(position);

    /* Once alpha meets beta, play will never come this way, so the other moves are cut off. */
    while (!must_stop(search) && visit.searched < visit.moves.count && window.alpha < window.beta) {
        Move move = visit.moves.moves[visit.searched++];
        Position next = *position;
        game->play(&next, move);
        SearchResult reply = alpha_beta(search, &next, ply + 1, window);

        if (maximizing ? reply.score > best.score : reply.score < best.score) {
            best.score = reply.score;
            set_line(&best.line, move, &reply.line);
        }
        if (maximizing && best.score > window.alpha)
            window.alpha = best.score;
        if (!maximizing && best.score < window.beta)
            window.beta = best.score;
    }

    visit.score = best.score;
    if (search->watch)
        search->watch(search->watcher, &visit);
    return best;
}

SearchResult minimax(Search *search, const Position *root)
{
    search->max_player = search->engine->game->to_move(root);
    return alpha_beta(search, root, 0, (Window){-WIN_SCORE, WIN_SCORE});
}
