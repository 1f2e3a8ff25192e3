/* What the student is told when there is nothing to build, or no telling what. */
#pragma once

#include "builder/recipe.h"
#include "submission/classified_file.h"

Recipe no_program_among(const ClassifiedFiles *all);
Recipe no_program_in_empty(const ClassifiedFile *file);
/* Both answered `start`, and nothing else tells them apart. */
Recipe no_program_between(const ClassifiedFile *first, const ClassifiedFile *second);
