#include "cli/grid.h"

#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/unicode.h"
#include "cli/console.h"

enum {
    COLUMN_GAP = 2,
    WIDEST_COLUMN = 40, /* a longer cell pushes its own row out, and no other */
    WIDEST_PARAGRAPH = 100,
};

void grid_add_column(Grid *grid, const char *title, Alignment alignment)
{
    LIST_ADD(&grid->columns, (GridColumn){string_clean_line(title), alignment, false});
}

void grid_add_optional_column(Grid *grid, const char *title, Alignment alignment)
{
    LIST_ADD(&grid->columns, (GridColumn){string_clean_line(title), alignment, true});
}

void grid_add_cell(Grid *grid, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cell = string_format_list(format, arguments);
    va_end(arguments);
    strings_add_owned(&grid->cells, string_clean_line(cell));
    free(cell);
}

/* 0 for a column with nothing in it. */
static int column_width(const Grid *grid, size_t column)
{
    int width = 0;
    for (size_t i = column; i < grid->cells.count; i += grid->columns.count)
        width = MAX(width, utf8_width(grid->cells.items[i]));
    int title_width = utf8_width(grid->columns.items[column].title);
    return width ? MIN(MAX(width, title_width), WIDEST_COLUMN) : 0;
}

static void fit_terminal(const Grid *grid, int *widths)
{
    int excess = -COLUMN_GAP - console_width(stdout);
    for (size_t i = 0; i < grid->columns.count; i++)
        excess += widths[i] ? widths[i] + COLUMN_GAP : 0;
    for (size_t i = grid->columns.count; excess > 0 && i-- > 0;) {
        if (grid->columns.items[i].is_optional && widths[i]) {
            excess -= widths[i] + COLUMN_GAP;
            widths[i] = 0;
        }
    }
}

/* With no cells, it is the row of titles. */
static void print_row(const Grid *grid, const int *widths, char *const *cells)
{
    Text line = {0};
    for (size_t i = 0; i < grid->columns.count; i++) {
        if (widths[i] == 0)
            continue;
        const GridColumn *column = &grid->columns.items[i];
        const char *cell = cells ? cells[i] : column->title;
        int spare = widths[i] - utf8_width(cell);
        text_add_repeated(&line, ' ', column->alignment == ALIGN_RIGHT ? spare : 0);
        text_add(&line, cell);
        text_add_repeated(&line, ' ', column->alignment == ALIGN_LEFT ? spare : 0);
        text_add_repeated(&line, ' ', COLUMN_GAP);
    }
    while (line.length > 0 && line.data[line.length - 1] == ' ')
        text_truncate(&line, line.length - 1);
    if (cells)
        puts(text_string(&line));
    else
        printf("%s%s%s\n", console_style(stdout, STYLE_BOLD), text_string(&line),
               console_style(stdout, STYLE_PLAIN));
    text_free(&line);
}

void grid_print(Grid *grid)
{
    int *widths = allocate(grid->columns.count, sizeof *widths);
    for (size_t i = 0; i < grid->columns.count; i++)
        widths[i] = column_width(grid, i);
    if (console_is_terminal(stdout))
        fit_terminal(grid, widths);
    if (grid->cells.count > 0)
        print_row(grid, widths, NULL);
    for (size_t i = 0; i < grid->cells.count; i += grid->columns.count)
        print_row(grid, widths, grid->cells.items + i);
    free(widths);

    for (size_t i = 0; i < grid->columns.count; i++)
        free(grid->columns.items[i].title);
    free(grid->columns.items);
    strings_free(&grid->cells);
    *grid = (Grid){0};
}

void text_add_padded(Text *out, const char *string, int width)
{
    size_t start = out->length;
    text_add_clean_line(out, string, strlen(string));
    text_add_repeated(out, ' ', width - utf8_width(text_string(out) + start));
}

/* How many bytes of a line to show before a break: up to a space, and a whole word at least. */
static size_t wrapped_length(const char *line, size_t room)
{
    size_t length = strcspn(line, "\n");
    if (length <= room)
        return length;
    const char *space = memrchr(line, ' ', room + 1);
    return space && space > line ? (size_t)(space - line) : 1 + strcspn(line + 1, " \n");
}

void text_add_paragraph(Text *out, const char *prefix, const char *string)
{
    int room = INT_MAX;
    if (console_is_terminal(stdout))
        room = MAX(20, MIN(console_width(stdout), WIDEST_PARAGRAPH) - utf8_width(prefix) - 1);
    Text clean = {0};
    text_add_clean(&clean, string, strlen(string));
    for (const char *rest = text_string(&clean); *rest;) {
        size_t length = wrapped_length(rest, (size_t)room);
        text_add(out, prefix);
        text_add_bytes(out, rest, length);
        text_add_char(out, '\n');
        rest += length + (rest[length] != '\0');
    }
    text_free(&clean);
}

void text_print(Text *text)
{
    fputs(text_string(text), stdout);
    text_free(text);
}
