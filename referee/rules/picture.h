/* Draws any game's picture in a terminal. */
#pragma once

#include "rules/game.h"

/* Serves as a game's `draw`. It shows `write_picture` as a grid with coordinates, with brackets
 * around the cells that the last move changed; or, if there is no picture, the members of the
 * state, with a star before those that it changed. */
void picture_draw(const History *history, Text *out);
