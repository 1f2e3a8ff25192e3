#include "search/exam/playout.h"

enum { TRIES_WHEN_BEHIND = 3, POSITIONS_FOR_A_GAME = 1000 * 1000 };

/* Keeps the moves that win at once, or else those that do not lose at once, if there are any. */
static void keep_sensible_moves(Prover *prover, History *game, MoveList *moves)
{
    int mover = history_to_move(game);
    bool can_win = wins_within(prover, game, mover, 1);
    int kept = 0;
    for (int i = 0; i < moves->count; i++) {
        Move move = moves->moves[i];
        if (can_win ? wins_after(prover, game, move, mover, 1)
                    : !wins_after(prover, game, move, other_player(mover), 2))
            moves->moves[kept++] = move;
    }
    if (kept > 0)
        moves->count = kept;
}

static Score standing(const Engine *engine, const History *game, int player)
{
    if (history_is_over(game))
        return 0;
    return player == 1 ? engine->evaluate(game) : -engine->evaluate(game);
}

static Score standing_after(Prover *prover, History *game, Move move)
{
    int mover = history_to_move(game);
    Position before = game->position;
    prover_play(prover, game, move);
    Score score = standing(prover->engine, game, mover);
    history_undo(game, &before);
    return score;
}

/* The player who is behind tries harder. A lopsided game has no position where the move matters. */
static Move choose_move(Prover *prover, Random *random, History *game, const MoveList *moves)
{
    Move best = moves->moves[random_below(random, moves->count)];
    if (moves->count == 1 || standing(prover->engine, game, history_to_move(game)) >= 0)
        return best;
    Score best_score = standing_after(prover, game, best);
    for (int i = 1; i < TRIES_WHEN_BEHIND; i++) {
        Move move = moves->moves[random_below(random, moves->count)];
        Score score = standing_after(prover, game, move);
        if (score > best_score) {
            best = move;
            best_score = score;
        }
    }
    return best;
}

void play_to_the_end(Prover *prover, Random *random, History *game)
{
    prover_allow(prover, POSITIONS_FOR_A_GAME);
    MoveList moves;
    for (history_legal(game, &moves); moves.count > 0; history_legal(game, &moves)) {
        if (!prover->engine->is_slow)
            keep_sensible_moves(prover, game, &moves);
        prover_play(prover, game, choose_move(prover, random, game, &moves));
    }
}
