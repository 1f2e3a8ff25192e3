/* Finds how a submission runs, from its files alone. */
#pragma once

#include "io/build/recipe.h"
#include "io/class/bundle.h"

/* `made` is NULL at first. After STEP_MAKE, ask again, with the sorted files that make wrote. */
Recipe survey(const Files *files, const Files *made);
