/* A game's options, such as the width of the board. */
#pragma once

#include "rules/game.h"

Options options_preset(const Game *game);

/* Applies "width=7". Call options_check once all are set. */
bool options_assign(const Game *game, Options *options, const char *assignment, Error *error);
bool options_check(const Game *game, const Options *options, Error *error);

/* Adds "width=6 height=6". */
void options_describe(const Game *game, const Options *options, Text *out);
/* Adds " (width=6 height=6)", or nothing for a game that has no options. */
void options_add_in_brackets(const Game *game, const Options *options, Text *out);
bool options_equal(const Options *a, const Options *b);
