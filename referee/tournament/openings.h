/* The lines that rounds start from, so that deterministic engines do not repeat one game. */
#pragma once

#include "base/memory.h"
#include "match/settings.h"
#include "rules/history.h"

/* Games from the initial position can be learned by heart, so grades use none. */
typedef enum { FIRST_FROM_START, NEVER_FROM_START } OpeningRule;

/* Adds seeded openings until there are `count`. The list depends on the settings alone, and a
 * longer one starts with the shorter. One is empty, whatever the rule, if every move ends the game.
 */
void openings_extend(const Settings *settings, Strings *openings, size_t count, OpeningRule rule);

/* A line of play that leaves the game open. */
bool opening_read(const Settings *settings, const char *text, History *history, Error *error);

/* Reads the bytes of an --openings file: a line of play on each line, or `-` for the initial
 * position. Blank lines and comments from `#` are skipped. */
bool openings_parse(const Settings *settings, const char *bytes, size_t length, Strings *openings,
                    Error *error);

/* Whether either player can force a win within that many plies. The history is left as it was. */
bool has_forced_win(History *history, int plies);
