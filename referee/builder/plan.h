/* The recipe for the file that was chosen among a submission's parts. */
#pragma once

#include "builder/recipe.h"
#include "submission/candidate.h"

Recipe plan_make(const Part *makefile, const Parts *parts);
Recipe plan_run(const Part *main, const Parts *parts);
