/* Recipes in which the student says what to do: a script, or a project's own build. */
#pragma once

#include "builder/recipe.h"
#include "submission/classified_file.h"

void plan_script(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all);
void plan_project(Recipe *recipe, const ClassifiedFile *project, const ClassifiedFiles *all);
