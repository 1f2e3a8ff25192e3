/* Turns files as they were handed in into files as they are stored. */
#pragma once

#include "submission/bundle.h"

/* Ignored and dropped files are not kept, but stepping over them takes time too. */
#define MAX_BYTES_SKIPPED GIB
enum { MAX_FILES_SKIPPED = 100000 };

/* Unpacks archives, makes a copy for each link that stays inside, drops what leads outside, and
 * takes off needless outer folders. That leaves sorted regular files, or a refusal and none. */
void bundle_tidy(Bundle *bundle);

/* Says what a tidied bundle lacks of what was handed in. */
void bundle_note_left_out(const Bundle *bundle, const char *name, Strings *notes);
