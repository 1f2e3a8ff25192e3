/* Java's part of a recipe: the main class, and the class path with its jars and resources. */
#pragma once

#include "builder/recipe.h"
#include "submission/classified_file.h"

void plan_java(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all);
void plan_class(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all);
/* For a script that says `java Main` and has no classes: the student left compiling to an IDE. */
void plan_java_for_script(Recipe *recipe, const ClassifiedFiles *all);
