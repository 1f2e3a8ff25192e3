/* The words that a program starts with. */
#pragma once

#include "base/memory.h"

/* A copy of `word`, with `scratch` in place of each "$SCRATCH". */
char *with_scratch_path(const char *word, const char *scratch);
/* `own` variables, then those of the clean environment, or of ours, that they do not replace. */
Strings environment_make(const Strings *own, bool is_clean, const char *scratch);
