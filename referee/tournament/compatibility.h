/* Whether two folders hold the same tournament, so that their logs may be joined. */
#pragma once

#include "tournament/tournament.h"

/* Whether `whole` has the settings of `part`, and all its rounds and entries; it may have more.
 * If not, adds the first difference, as seen in `whole`: "has --time 1s, not 2s". */
bool tournament_includes(const Tournament *whole, const Tournament *part, Text *difference);
