/* Which of several files is likeliest to be the program. */
#pragma once

#include "submission/classified_file.h"

/* What package managers and build systems keep. */
bool file_is_from_a_tool(const ClassifiedFile *classified);
/* That, tests, and the tester that was handed out. */
bool file_is_aside(const ClassifiedFile *classified);

/* Whether running it would do more than define things. */
bool file_can_start(const ClassifiedFile *classified);
/* Whether it has the protocol's first reply in it. */
bool file_speaks_protocol(const ClassifiedFile *classified);

/* Whether it is one of our starters, unchanged. */
bool file_is_starter(const ClassifiedFile *classified);

bool files_have_same_bytes(const ClassifiedFile *a, const ClassifiedFile *b);

/* Narrows the candidates to the likeliest. */
void main_file_choose(ClassifiedFiles *candidates);
/* The same among the files of one role. The caller frees the items. */
ClassifiedFiles main_file_among(const ClassifiedFiles *all, FileRole role, bool with_aside);
