/* The words that a program starts with. */
#pragma once

#include "base/memory.h"

/* So that `referee engine`, as an entry, knows that it is in the sandbox already. */
#define CONFINED_VARIABLE "REFEREE_CONFINED"

/* A copy of `word`, with `scratch` in place of each "$SCRATCH". */
char *with_scratch_path(const char *word, const char *scratch);
/* `own` variables, then those of the clean environment, or of ours, that they do not replace. */
Strings environment_make(const Strings *own, bool is_clean, const char *scratch);
