/* What `play` prints about the game. */
#pragma once

#include "cli/play/opponent.h"

void screen_welcome(const History *history, const Opponent *opponent);
void screen_rules(const History *history);
void screen_how_to_move(const History *history);
void screen_help(const History *history);
void screen_legal_moves(const History *history, int most);

/* These two fail, and print nothing, when the rules do. */
bool screen_board(const History *history, Error *error);
/* The board, and what the person may play. */
bool screen_turn(const History *history, Error *error);

/* Its latest move and comment, after words such as "depth4 plays". */
void screen_move(const char *before, const char *verb, const Game *game, const Opponent *opponent);
/* The diagnosis, and what the engine wrote. */
void screen_fault(const Opponent *opponent);
/* The result, if there is one, and the moves. */
void screen_ending(const History *history, const Opponent *opponent);
