/* Whose fault a failed step of a build is. */
#pragma once

#include "base/text.h"
#include "match/process_exit.h"

typedef struct {
    ProcessExit process_exit;
    bool timed_out;
    Text output; /* its start */
} StepOutcome;

typedef enum {
    BLAME_NOBODY,
    BLAME_STUDENT,
    BLAME_UNSURE, /* it looks like the host's trouble, but the host is well now */
    BLAME_HOST,   /* the error is set */
} Blame;

Blame blame_step(const StepOutcome *outcome, const char *work, Error *error);

/* Whether the output has a compiler's or a linker's error in it, or the host's trouble. */
bool blame_output_shows_error(const char *output);
