#pragma once

#include "match/settings.h"

/* The settings for running an engine outside a tournament. It warns of any guard that the sandbox
 * lacks on this machine. */
bool engine_settings(const char *game, const GivenSettings *limits, Settings *settings,
                     Error *error);
