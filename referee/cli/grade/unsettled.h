#pragma once

#include "grading/marks.h"
#include "run/setup.h"

/* Lists on stderr each grade that reached no student, with the command that settles it. False if
 * there is none. */
bool unsettled_print(const Setup *setup, const Grades *grades, const MarksReport *marks);
