#include "rules/picture.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "rules/coordinates.h"
#include "rules/history.h"

enum { WIDEST_EVEN_COLUMN = 4 };

typedef struct {
    CellGrid grid, previous;
    GridLabels labels;
    int margin;  /* the width of the rows' labels */
    int *widths; /* of each column */
} Drawing;

static const char *shown_as(const PictureCell *cell)
{
    static const char *const marks[] = {
        [CELL_GAP] = "", [CELL_EMPTY] = ".", [CELL_PLAYER_1] = "X", [CELL_PLAYER_2] = "O"};
    return cell->kind == CELL_TEXT ? cell->text : marks[cell->kind];
}

static void widen_for(int *width, const char *text)
{
    if (utf8_width(text) > *width)
        *width = utf8_width(text);
}

/* Even columns keep diagonals straight, but a caption widens only its own. */
static void measure(Drawing *drawing)
{
    const CellGrid *grid = &drawing->grid;
    int *widths = drawing->widths = allocate((size_t)grid->columns, sizeof *widths);
    int even_width = 1;
    for (int row = 0; row < grid->rows; row++)
        widen_for(&drawing->margin, drawing->labels.rows.items[row]);
    for (int column = 0; column < grid->columns; column++) {
        widen_for(&widths[column], drawing->labels.columns.items[column]);
        for (int row = 0; row < grid->rows; row++)
            widen_for(&widths[column], shown_as(cell_grid_at(grid, row, column)));
        if (widths[column] > even_width && widths[column] <= WIDEST_EVEN_COLUMN)
            even_width = widths[column];
    }
    for (int column = 0; column < grid->columns; column++)
        if (widths[column] < even_width)
            widths[column] = even_width;
}

static void add_cell(Text *out, const char *text, int width, bool is_marked)
{
    text_add_char(out, is_marked ? '[' : ' ');
    text_add_repeated(out, ' ', width - utf8_width(text));
    text_add(out, text);
    text_add_char(out, is_marked ? ']' : ' ');
}

static void add_column_labels(const Drawing *drawing, Text *out)
{
    size_t start = out->length;
    size_t end = start;
    text_add_repeated(out, ' ', drawing->margin + 3);
    for (int column = 0; column < drawing->grid.columns; column++) {
        const char *label = drawing->labels.columns.items[column];
        add_cell(out, label, drawing->widths[column], false);
        if (*label)
            end = out->length - 1;
    }
    text_truncate(out, end);
    if (end > start)
        text_add_char(out, '\n');
}

static void add_edge(const Drawing *drawing, Text *out)
{
    text_add_repeated(out, ' ', drawing->margin + 2);
    text_add_char(out, '+');
    for (int column = 0; column < drawing->grid.columns; column++)
        text_add_repeated(out, '-', drawing->widths[column] + 2);
    text_add(out, "+\n");
}

static void add_row(const Drawing *drawing, int row, Text *out)
{
    const CellGrid *grid = &drawing->grid;
    add_cell(out, drawing->labels.rows.items[row], drawing->margin, false);
    text_add_char(out, '|');
    for (int column = 0; column < grid->columns; column++)
        add_cell(out, shown_as(cell_grid_at(grid, row, column)), drawing->widths[column],
                 drawing->previous.rows > 0 &&
                     cell_grids_differ_at(grid, &drawing->previous, row, column));
    text_add(out, "|\n");
}

static void add_grid(const History *history, Drawing *drawing, Text *out)
{
    if (history->length > 0) {
        History before = *history;
        history_rewind(&before, history->length - 1);
        drawing->previous = cell_grid_of(&before);
    }
    drawing->labels = coordinates_labels(history, &drawing->grid);
    measure(drawing);
    add_column_labels(drawing, out);
    add_edge(drawing, out);
    for (int row = 0; row < drawing->grid.rows; row++)
        add_row(drawing, row, out);
    add_edge(drawing, out);
    free(drawing->widths);
    grid_labels_free(&drawing->labels);
    cell_grid_free(&drawing->previous);
}

static void add_state(const History *history, Text *out)
{
    Text state = {0};
    history->game->write_state(history, &state);
    text_add(out, "  ");
    text_add_clean_line(out, text_string(&state), state.length);
    text_add_char(out, '\n');
    text_free(&state);
}

void picture_draw(const History *history, Text *out)
{
    Drawing drawing = {.grid = cell_grid_of(history)};
    if (drawing.grid.rows > 0)
        add_grid(history, &drawing, out);
    else
        add_state(history, out);
    cell_grid_free(&drawing.grid);
}
