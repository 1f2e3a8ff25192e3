#pragma once

#include "match/settings.h"

/* Opens a GAME. --no-sandbox vouches for its rules file too. */
const Game *game_open_as_given(const char *word, const GivenSettings *given, Error *error);

/* The settings for running an engine outside a tournament. It warns of any guard that the sandbox
 * lacks on this machine. */
bool engine_settings(const char *game, const GivenSettings *limits, Settings *settings,
                     Error *error);
