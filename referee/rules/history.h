/* Playing along a line of play, and asking about the position at its end. */
#pragma once

#include <assert.h>

#include "base/random.h"
#include "rules/game.h"

History history_start(const Game *game, const Options *options);

/* The move must be legal. */
static inline void history_play(History *history, Move move)
{
    assert(history->length < MAX_PLIES);
    if (history->game->play)
        history->game->play(&history->position, move);
    history->moves[history->length++] = move;
}

/* Takes back the last move, quickly, for a search that kept the position before it. */
static inline void history_undo(History *history, const Position *before)
{
    history->position = *before;
    history->length--;
}

/* Takes back all but the first `length` moves. */
void history_rewind(History *history, int length);

/* Until it has that many plies, or the game is over. */
void history_play_at_random(History *history, Random *random, int plies);

/* Plays a move from outside, such as "4" or "d3", or says which rule forbids it. */
bool history_try(History *history, const char *move, Error *error);

/* Plays on with typed moves: "d3 c5", "3, 3, 4, 1", or "3341" if the game's moves are digits. The
 * last may end the game. */
bool history_parse(History *history, const char *text, Error *error);

/* Adds "3341" or "d3 c5". */
void history_write(const History *history, Text *out);

static inline void history_legal(const History *history, MoveList *legal)
{
    history->game->legal_moves(history, legal);
}

static inline int history_to_move(const History *history)
{
    return history->game->to_move(history);
}

static inline int history_outcome(const History *history)
{
    return history->game->outcome(history);
}

static inline bool history_is_over(const History *history)
{
    return history_outcome(history) != OUTCOME_OPEN;
}

/* Whether the game goes on, and the player to move also made the last move. */
bool history_moves_again(const History *history);
bool history_follows_a_pass(const History *history);
bool history_allows(const History *history, Move move);
bool history_allows_only(const History *history, Move move);
/* Of the position that a legal move leads to. The history is left as it was. */
int history_outcome_after(History *history, Move move);
