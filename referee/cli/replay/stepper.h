/* Stepping through a game with the arrow keys. */
#pragma once

#include "cli/replay/story.h"

/* Whether there is a person at a terminal to press them. */
bool stepper_is_possible(void);

/* Takes over the screen until the person quits, and then gives it back as it was. Returns the
 * signal that ended it, or 0. */
int stepper_run(const Story *story);
