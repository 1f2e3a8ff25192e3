/* With no Landlock: whether the modes of the user's own files suit engines that are other users. */
#pragma once

#include "base/text.h"
#include "player/guarded_paths.h"

/* Refuses what they could read and must not, or must reach and could not. It changes nothing. */
bool path_modes_check(const GuardedPaths *paths, Error *error);
/* Only the first half: what they could read and must not. */
bool path_modes_check_closed(const GuardedPaths *paths, Error *error);
/* Adds sentences, each after a space, on what engines can still reach. */
void path_modes_add_notes(const GuardedPaths *paths, Text *notes);
