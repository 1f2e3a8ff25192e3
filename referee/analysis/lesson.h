/* The one move of a game that a student can learn the most from, and a sentence about it. The
 * terminal, the site and the feedback all take their words from here. */
#pragma once

#include "analysis/analysis.h"

typedef struct {
    int ply; /* from 1; 0 when no move is to blame, as far as is known */
    Move better;
    /* "Column 2 let the opponent win at once. Column 4 would have kept a draw." It names no player.
     * With no ply, it says why there is none. */
    char sentence[256];
} Lesson;

/* The loser's last plain blunder after the game was decided, or else the deciding move. It is never
 * one of the first `opening` moves. `winner` is as in a Result. A loser who is known to look
 * `lookahead` plies ahead is not blamed for any move once it saw them all lose; 0 is for any other.
 */
Lesson analysis_lesson(const Analysis *analysis, const Game *game, int opening, int winner,
                       int lookahead);

/* A sentence for a game that no move of the players is known to have decided. */
const char *decision_phrase(DecisionKind kind);

/* "let the opponent win at once", of a move that is a plain blunder. */
const char *blunder_phrase(const MoveValue *move);

/* "column 4", or just "d3" in a game that has no word of its own for a move. */
Label move_phrase(const Game *game, Move move);
