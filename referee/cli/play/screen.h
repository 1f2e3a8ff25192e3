/* What `play` prints about the game. */
#pragma once

#include "cli/play/opponent.h"

void screen_welcome(const Line *line, const Machine *opponent);
void screen_help(const Game *game);
void screen_board(const Line *line);
void screen_legal_moves(const Line *line);

/* Its latest move and comment, after words such as "depth4 plays". */
void screen_move(const char *before, const char *verb, const Machine *machine);
/* The diagnosis, and what the engine wrote. */
void screen_fault(const Machine *machine);
/* The result, if there is one, and the moves. */
void screen_ending(const Line *line, const Machine *opponent);
