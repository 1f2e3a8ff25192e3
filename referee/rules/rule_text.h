/* The rules of a game in C, for a person. The terminal and the site both take them from here. */
#pragma once

#include "rules/game.h"

/* Adds the rule's text, with the value of each option that it names. */
void rule_write(const Rule *rule, const Game *game, const Options *options, Text *out);

/* False when the rule has no example, or these options leave no room for it. */
bool rule_example(const Rule *rule, const Game *game, const Options *options, History *example);
