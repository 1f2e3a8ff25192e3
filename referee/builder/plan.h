/* The recipe for one candidate among a submission's files. */
#pragma once

#include "builder/recipe.h"
#include "submission/classified_file.h"

Recipe plan_recipe(const ClassifiedFile *main, const ClassifiedFiles *all);

/* What a student would call the file: the notebook and not its code, a product without our folder.
 */
char *plan_file_name(const File *file);
