/* Which of several files is the program. */
#pragma once

#include "submission/classified_file.h"

/* Tests, the tester that was handed out, and what package managers and build systems keep. */
bool file_is_aside(const ClassifiedFile *classified);

/* Whether running it would do more than define things. */
bool file_can_start(const ClassifiedFile *classified);
/* Whether it has the protocol's first reply in it. */
bool file_speaks_protocol(const ClassifiedFile *classified);

/* Narrows the candidates to the likeliest. More than one left means that it is ambiguous. */
void main_file_choose(ClassifiedFiles *candidates);
/* The same among the files of one role. The caller frees the items. */
ClassifiedFiles main_file_among(const ClassifiedFiles *all, FileRole role, bool with_aside);
