/* The recipe for the file that was chosen among a submission's files. */
#pragma once

#include "builder/recipe.h"
#include "submission/classified_file.h"

Recipe plan_make(const ClassifiedFile *makefile, const ClassifiedFiles *all);
Recipe plan_run(const ClassifiedFile *main, const ClassifiedFiles *all);
