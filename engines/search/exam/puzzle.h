/* A position of the exam, and the proof that every correct search of its level or deeper gets it
 * right. Such a search ranks a win above any guess and a loss below, and nothing else is assumed.
 *
 * At an odd level it sees a win, so it plays a move that it has seen to win. If it is deep and in
 * no hurry, that may be any winning move at all. So all of those are right.
 *
 * At an even level it sees every wrong move lose. However deep it is, it does not see a right move
 * lose, since none does. So it prefers them. */
#pragma once

#include "search/exam/prover.h"

typedef struct {
    Move move;
    Value value; /* as far as the level sees */
    bool is_right;
} PuzzleMove;

typedef struct {
    History history;
    int level;
    int proven_to; /* the deepest search for which the proof holds; 0 for any */
    int move_count;
    PuzzleMove moves[MAX_MOVES]; /* in the game's order */
} Puzzle;

static inline bool puzzle_is_a_win(const Puzzle *puzzle)
{
    return puzzle->level % 2 == 1;
}

/* Given `history` and `level`, fills in the moves as a search of that depth sees them. False if the
 * position is not of that level, or if the prover's budget is too small to tell. */
bool puzzle_screen(Puzzle *puzzle, Prover *prover);

/* Looks beyond the level, with a budget for each move. That may find more right moves, or that the
 * position will not do. */
bool puzzle_prove(Puzzle *puzzle, Prover *prover, int64_t positions);

/* Whether a search that is one ply too shallow has no reason to shun the move. */
bool puzzle_looks_safe(const Puzzle *puzzle, const PuzzleMove *move);
bool puzzle_is_right(const Puzzle *puzzle, Move move);
