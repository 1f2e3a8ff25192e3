/* Whose fault a failed build is, and what the student is told. */
#pragma once

#include "builder/build.h"

typedef enum {
    BLAME_NOBODY,
    BLAME_STUDENT,
    BLAME_UNSURE, /* it looks like the host's trouble, but the host is well now */
    BLAME_HOST,   /* the error is set */
} Blame;

Blame blame_step(const StepOutcome *outcome, const char *work, Error *error);

/* Whether the output has a compiler's or a linker's error in it, or a sign of the host's trouble.
 */
bool blame_output_shows_error(const char *output);

Fault blame_fault(const StepOutcome *outcome, Step step, Nanos time_limit, const char *output,
                  const char *work);
