/* Stepping through a game with the arrow keys. */
#pragma once

#include "cli/replay/story.h"

/* Whether there is a person at a terminal to press them. */
bool stepper_is_possible(void);

/* Takes over the screen until the person quits, and then gives it back as it was. Sets the
 * signal that ended it, if one did. It fails when the rules do. */
bool stepper_run(const Story *story, int *signal, Error *error);
