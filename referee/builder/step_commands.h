/* For each step of a build: its command line, and what its failure means. */
#pragma once

#include "builder/recipe.h"

/* `tools` has what the recipe needs. Only the first `sources` of its sources are given. A rehearsal
 * has the engine's own command line. */
void step_add_words(const Recipe *recipe, const Tool **tools, size_t sources, Strings *argv);

/* Whether it calls other tools by name. */
bool step_uses_path(Step step);
/* "the program does not compile" */
const char *step_failure(Step step);
