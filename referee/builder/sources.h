/* Which of a submission's files a recipe is made of. */
#pragma once

#include "builder/recipe.h"
#include "submission/classified_file.h"

/* Far beyond any real project, and well within what a command line can hold. */
enum { MAX_LISTED_BYTES = 32768 };

/* The deepest folder that holds the main file and all else but the reports. */
char *project_folder(const ClassifiedFile *main, const ClassifiedFiles *all);
const char *from_folder(const Recipe *recipe, const ClassifiedFile *classified);
bool has_role(const ClassifiedFiles *all, FileRole role, const char *language);
bool has_other_source(const ClassifiedFiles *all);
/* `words` has spaces between them, and any one will do. */
bool any_file_has_word(const ClassifiedFiles *all, FileRole role, const char *words);

/* The main file, and the others that its compiler must be given: no rival program, and no test. */
void add_sources(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all);

/* For the course's driver in C or C++. A student who hands in a function often leaves a `main` that
 * tests it, and `add_sources` takes that file for a rival program. */
void add_function_beside_main(Recipe *recipe, const ClassifiedFiles *all,
                              const Strings *course_paths);

/* An IDE keeps these in its own settings. */
void add_header_folders(Recipe *recipe, const ClassifiedFiles *all);
