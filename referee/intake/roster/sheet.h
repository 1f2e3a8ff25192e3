/* The cells of a CSV file, whatever saved it. What they mean is for others to say. */
#pragma once

#include <csv.h>

#include "base/memory.h"

enum { MAX_SHEET_ROWS = 20000, MAX_COLUMNS = 64, MAX_TITLE_ROWS = 30 };

typedef struct {
    Strings cells; /* each on one line, with single spaces between its words and none around them */
    size_t number; /* from 1, as a spreadsheet shows it */
} SheetRow;

typedef struct {
    LIST_OF(SheetRow) rows; /* those that are not empty */
    char delimiter;
    int known_headings;
    size_t header; /* the row that has them, if there are any */
} Sheet;

/* How many of a row's cells are headings that the reader knows. */
typedef int (*HeadingCounter)(const Strings *cells);

/* Takes the delimiter that gives the most known headings, or else splits the most rows. Call
 * sheet_free whether it fails or not. */
bool sheet_read(const char *bytes, size_t length, HeadingCounter count_headings, Sheet *sheet,
                Error *error);
void sheet_free(Sheet *sheet);
/* Against MAX_SHEET_ROWS, for whoever knows which rows those are. */
bool sheet_check_rows(size_t rows_of_students, Error *error);

/* "" past the end of the row. */
const char *sheet_cell(const Sheet *sheet, size_t row, size_t column);

/* For whoever reads the same file again, and must find the same rows and cells in it. */
void sheet_start_parser(struct csv_parser *csv, char delimiter, size_t length);
/* UTF-8 as a SheetRow holds it, cut at about `limit` bytes. Free it. */
char *sheet_tidy_cell(const char *bytes, size_t length, size_t limit);
