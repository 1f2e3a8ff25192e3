/* --time and --bank together: how they are worded, and what they add up to. */
#pragma once

#include "match/settings.h"

/* A short string by value, like a Label. */
typedef struct {
    char text[128];
} TimePhrase;

/* "1s a move", "60s a game plus 1s a move", or "60s a game (at most 5s a move)". */
TimePhrase time_limits_phrase(const Settings *settings);
/* Adds `time_ms`, which is null if a bank is the only limit, and any `bank_ms` and `increment_ms`.
 */
void time_limits_write(const Settings *settings, Text *out);

/* For a move that is asked outside a whole game, in the exam. The bank is full, so
 * an engine budgets as it would in a game, but one move cannot have it all. */
Settings settings_for_lone_move(const Settings *settings);

/* The most that both players can be billed for a game of that many plies, with the margins. */
double time_limits_longest_game(const Settings *settings, int plies);
/* Likewise for a lone move. */
double time_limits_longest_lone_move(const Settings *settings);
