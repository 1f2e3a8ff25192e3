/* What a build learns from the `outcome` of a command. */
#pragma once

#include "builder/build.h"

/* The script went on to start its engine with no input, so how it ended tells nothing. This makes
 * the outcome say whether it built anything. */
bool step_judge_rehearsal(Build *build);
/* Neither git nor our copy keeps an empty folder, and many a Makefile expects its `obj/`. True if
 * there is a new one to build again with. */
bool step_add_lacking_folder(Build *build);
/* The failure is the student's. */
void step_break_recipe(Build *build, const Program *step);
