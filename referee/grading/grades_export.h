/* The grades for a spreadsheet and for other programs. `absent` is as in a MatchReport. */
#pragma once

#include "grading/grades.h"

/* Adds a file for Excel: a row for each student, or with no roster for each entry. */
void grades_write_csv(const Grades *grades, bool has_roster, const Strings *absent, Text *out);
/* Adds one object, with no newline. */
void grades_write_json(const Grades *grades, const Strings *absent, Text *out);
