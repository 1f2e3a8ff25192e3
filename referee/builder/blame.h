/* Whether the host may have spoiled a build. When one of these is true, the failure is not to be
 * believed yet: the build waits to start again, or has failed through the host. */
#pragma once

#include "builder/build.h"

/* By the build's `doubt`, as a trial has left it. */
bool blame_is_in_doubt(Build *build);
/* After a step that failed. */
bool blame_doubts_step(Build *build, const Program *step);
/* Whether files have gone from the work folder. */
bool blame_doubts_files(Build *build);
