/* Turns files as they were handed in into files as they are stored. */
#pragma once

#include "submission/bundle.h"

/* Unpacks archives, makes a copy for each link that stays inside, drops what leads outside, and
 * takes off needless outer folders. That leaves sorted regular files, or a refusal and none. */
void bundle_tidy(Bundle *bundle);
