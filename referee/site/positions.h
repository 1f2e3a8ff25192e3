/* Positions as the pages draw them. A game in C has a board of its own there, which takes its
 * states. For a rules file, a page gets the picture in place of the state. The shapes are declared
 * in referee/site/web/assets/data.js. */
#pragma once

#include "rules/history.h"

/* Adds "states", from the position after `first` moves to the end. */
void positions_write(const History *history, int first, Text *out);

/* Adds the member "winning_cells": each is a row from the top and a column from the left. */
void winning_cells_write(const History *history, Text *out);
