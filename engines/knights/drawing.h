/* The top of a search's tree, down to `depth`. A drawing too big to read is cut, with a note. */
#pragma once

#include "knights/report.h"

void draw_tree_text(const PuzzleReport *report, int depth, Text *out);
void draw_tree_dot(const PuzzleReport *report, int depth, Text *out);

/* Adds the members `tree` and `tree_cut`. */
void draw_tree_json(const PuzzleReport *report, int depth, Text *out);
