/* Positions as the pages draw them. A game in C has a board of its own there, which takes its
 * states. For a rules file, a page gets the picture in place of the state. The shapes are declared
 * in referee/site/web/assets/data.js.
 *
 * These wait for a rules file to say what it has not said yet: see known_lines.h. */
#pragma once

#include "match/settings.h"

/* A rules file's state is shown as text where it has no picture, or with WITHOUT_PICTURES. */
typedef enum { WITH_PICTURES, WITHOUT_PICTURES } PictureUse;

/* Adds "states", from the position after `first` moves to the end. */
void positions_write(const History *history, int first, PictureUse pictures, Text *out);

/* Adds the members of the summary that tell of the game itself. For a rules file, this also finds
 * its coordinates. Adds nothing if the rules fail. */
bool positions_write_start(const Settings *settings, PictureUse pictures, Text *out, Error *error);

/* Adds the member "winning_cells": each is a row from the top and a column from the left. */
void winning_cells_write(const History *history, Text *out);
