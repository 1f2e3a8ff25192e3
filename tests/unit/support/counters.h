/* A tiny game with what link4 and croquet lack. Its moves are "one", "two" and 10, and each takes
 * that many counters from a pile. Whoever leaves a multiple of three moves again, and the player
 * who took more wins. Like a rules file, it keeps no Position. */
#pragma once

#include "rules/game.h"

extern const Game counters_game;
