/* Laying text out for a person. Everything here cleans what it is given. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

typedef enum { ALIGN_LEFT, ALIGN_RIGHT } Alignment;

typedef struct {
    char *title;
    Alignment alignment;
    bool is_optional;
} GridColumn;

/* A table. All zeros is an empty one: add the columns, and then the cells, row by row. */
typedef struct {
    LIST_OF(GridColumn) columns;
    Strings cells;
} Grid;

void grid_add_column(Grid *grid, const char *title, Alignment alignment);
/* One that is left out, the last first, when the terminal is too narrow. */
void grid_add_optional_column(Grid *grid, const char *title, Alignment alignment);
void grid_add_cell(Grid *grid, const char *format, ...) PRINTF_LIKE(2);

/* Prints it to stdout, and frees it. A column with nothing in it is left out. */
void grid_print(Grid *grid);

/* Adds one line's worth of text, and spaces up to `width`. */
void text_add_padded(Text *out, const char *string, int width);

/* Adds whole lines that start with `prefix`. They are wrapped when stdout is a terminal. */
void text_add_paragraph(Text *out, const char *prefix, const char *string);

/* Prints it to stdout, and frees it. */
void text_print(Text *text);
