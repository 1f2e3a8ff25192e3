/* The Python process that runs the rules file. It is our child, so whoever confines us confines it.
 */
#pragma once

#include "rules/game.h"

/* Opens the rules that the environment names. NULL on failure. */
const Game *python_open_game(Error *error);
