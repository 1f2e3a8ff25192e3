/* Our comment in a cell that may also hold the instructor's. */
#pragma once

#include "grading/exports/csv_file.h"

/* With `]` at its end, this shows which part of a cell is ours. It is also never a formula. */
#define COMMENT_START "[referee: "

/* Puts it in place of our last one, or else after what is there. NULL only takes that one out. */
void comment_put(CsvFile *file, size_t row, size_t column, const char *comment, bool is_html);
