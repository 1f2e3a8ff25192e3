#pragma once

#include "grading/marks.h"
#include "run/setup.h"

/* Prints to stdout each grade, their spread, the commonest mistakes, and whom to look at by hand.
 */
void summary_print(const Setup *setup, const Grades *grades, const MarksReport *marks);
