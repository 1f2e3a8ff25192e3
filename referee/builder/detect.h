/* Finds how a submission runs, from its files alone. */
#pragma once

#include "builder/recipe.h"
#include "submission/bundle.h"

/* `made` is NULL at first. After STEP_MAKE, ask again: `made` is then what make wrote, and
 * `files` what it left alone. */
Recipe detect_recipe(const Files *files, const Files *made);
