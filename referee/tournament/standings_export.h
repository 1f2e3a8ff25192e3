/* The standings for other programs. JSON and CSV have the same columns. */
#pragma once

#include "tournament/standings.h"

/* Adds one object, with no newline. Without student ids, rows and their members lack that key. */
void standings_write_json(const Standings *standings, bool with_student_ids, Text *out);

/* Adds whole lines, in which a spreadsheet finds no formula. */
void standings_write_csv(const Standings *standings, Text *out);

/* Adds one CSV field that stays text: cleaned, quoted where it must be, and never a formula. */
void csv_add_text(Text *out, const char *text);
