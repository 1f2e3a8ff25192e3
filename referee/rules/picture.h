/* Draws any game's picture in a terminal. */
#pragma once

#include "rules/game.h"

/* Serves as a game's `draw`. It shows `write_picture` as a grid with coordinates, with brackets
 * around the cells that the last move changed; or the state, if there is no picture. */
void picture_draw(const History *history, Text *out);
