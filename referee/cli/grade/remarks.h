/* What the instructor should know beyond the numbers, as a line for each thing. */
#pragma once

#include "grading/marks.h"
#include "store/folder.h"

/* The commonest first. An entry counts once: for its commonest fault, or else its first miss. */
Strings remarks_on_mistakes(const Folder *folder, const Grades *grades);
/* Grades that the rubric may not do justice to. */
Strings remarks_on_oddities(const char *store, const Grades *grades, const MarksReport *marks);
