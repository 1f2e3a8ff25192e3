/* The commands that a student's Makefile or script calls, where the system's folders lack them and
 * the instructor's PATH has them. */
#pragma once

#include "player/program.h"
#include "submission/classified_file.h"

/* The absolute folders of a PATH; of the system's, for NULL. */
Strings search_path_folders(const char *path);

/* The words in the Makefiles and scripts that could be commands, with spaces between them. */
char *search_path_words(const ClassifiedFiles *all);

/* The system's command of this name, or else the instructor's; or NULL. */
char *search_path_find(const char *name);

/* With no Landlock, the instructor's commands that engines cannot reach are passed over. Fails,
 * as the host's trouble, if `text` names one that is not among `supplied`, a list of words. */
bool search_path_check_reach(const char *text, const char *supplied, Error *error);

/* Lets the program run the instructor's commands among the words, and returns the PATH that finds
 * them, after the system's. */
char *search_path_allow(const char *words, Program *program);
