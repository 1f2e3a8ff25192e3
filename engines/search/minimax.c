#include "search/minimax.h"

#include "os/now.h"

enum { NODES_PER_CLOCK_CHECK = 256 };

static bool must_stop(Search *search)
{
    if ((search->nodes % NODES_PER_CLOCK_CHECK == 0 || search->engine->is_slow) &&
        (search->nodes >= search->node_limit || monotonic_now() >= search->deadline))
        search->stopped = true;
    return search->stopped;
}

/* A finished game has a true score. At the depth limit, a guess has to do. */
static Score leaf_score(Search *search, const History *history, int ply)
{
    int outcome = history_outcome(history);
    if (outcome == OUTCOME_DRAW)
        return 0;
    if (outcome != OUTCOME_OPEN)
        return outcome == search->max_player ? WIN_SCORE - ply : ply - WIN_SCORE;
    search->has_guessed = true;
    Score guess = search->engine->evaluate(history);
    return search->max_player == 1 ? guess : -guess;
}

static void set_line(Variation *line, Move first, const Variation *rest)
{
    line->length = rest->length < LONGEST_VARIATION ? rest->length + 1 : LONGEST_VARIATION;
    line->moves[0] = first;
    for (int i = 1; i < line->length; i++)
        line->moves[i] = rest->moves[i - 1];
}

/* The score is exact when it lies inside the window. Otherwise one of the players has a better
 * choice higher up, and the score only shows on which side of the window the truth lies. */
static Score alpha_beta(Search *search, History *history, int ply, Window window, Variation *line)
{
    MoveList moves;
    Visit visit = {.history = history, .ply = ply, .window = window, .moves = &moves};
    moves.count = line->length = 0;
    search->nodes++;

    bool maximizing = false;
    Score best = 0;
    if (ply < search->depth)
        search->engine->ordered_moves(history, &moves);
    if (moves.count == 0) {
        best = leaf_score(search, history, ply);
    } else {
        maximizing = history_to_move(history) == search->max_player;
        best = maximizing ? -WIN_SCORE : WIN_SCORE;
    }

    /* Once alpha meets beta, play will never come this way, so the other moves are cut off. */
    Position position = history->position;
    while (!must_stop(search) && visit.searched < moves.count && window.alpha < window.beta) {
        Move move = moves.moves[visit.searched++];
        Variation rest;
        history_play(history, move);
        Score score = alpha_beta(search, history, ply + 1, window, &rest);
        history_undo(history, &position);

        if (maximizing ? score > best : score < best) {
            best = score;
            set_line(line, move, &rest);
        }
        if (maximizing && best > window.alpha)
            window.alpha = best;
        if (!maximizing && best < window.beta)
            window.beta = best;
    }

    visit.score = best;
    if (search->watch)
        search->watch(search->watcher, &visit);
    return best;
}

SearchResult minimax(Search *search, const History *root)
{
    History history = *root;
    SearchResult result = {0};
    search->max_player = history_to_move(root);
    result.score = alpha_beta(search, &history, 0, (Window){-WIN_SCORE, WIN_SCORE}, &result.line);
    return result;
}
