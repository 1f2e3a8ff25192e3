/* The files that could be the program, the likeliest first. This is only an order of trying. */
#pragma once

#include "builder/choice.h"

/* `course_paths` names the course's files, whose driver comes before the student's own programs. */
Candidates candidates_find(const ClassifiedFiles *all, const Strings *course_paths);

/* After a Makefile has failed. With nothing to compile, it was for tests, packages or a report, and
 * the student's programs may run without it. */
void candidates_add_uncompiled(Candidates *candidates, const ClassifiedFiles *all,
                               const Strings *course_paths);

/* Puts what a project has made in its place. `made` is among `all`. */
void candidates_replace_project(Candidates *candidates, size_t place, const ClassifiedFiles *all,
                                const ClassifiedFiles *made, const Strings *course_paths);
