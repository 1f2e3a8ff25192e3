/* Numbers of points, as gradebooks write them in any language. */
#pragma once

#include "base/units.h"

/* Reads "10", "7,5" or "1,000.00" at the start of the text, and returns what follows; NULL if there
 * is no number. A lone mark before three digits separates thousands if it is in `thousands`. */
const char *points_read(const char *text, const char *thousands, double *points);
/* The same for a whole cell, with thousands as in English. */
bool points_in_cell(const char *cell, double *points);

/* '.' or ',' for a number that shows its decimal mark beyond doubt; 0 for any other cell. */
char points_decimal_mark(const char *cell);

/* To two decimals, and from 0 to the maximum. With a maximum of 0 the grade is not scaled. */
int64_t points_in_hundredths(double grade, double out_of, double maximum);
Label points_label(int64_t hundredths, char decimal_mark);
