#include "rules/picture.h"

#include <stdlib.h>

#include "base/json_read.h"
#include "base/unicode.h"
#include "rules/coordinates.h"
#include "rules/history.h"

enum { WIDEST_EVEN_COLUMN = 4, WIDEST_ROOMY_GRID = 72, WIDEST_STATE_LINE = 74 };

typedef struct {
    CellGrid grid, previous;
    GridLabels labels[2]; /* each player's */
    int margin;           /* the width of the rows' labels */
    int *widths;          /* of each column */
    bool is_tight;        /* neighbours share the space between them, so that a wide grid fits */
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
        widen_for(&drawing->margin, drawing->labels[0].rows.items[row]);
    for (int column = 0; column < grid->columns; column++) {
        widen_for(&widths[column], drawing->labels[0].columns.items[column]);
        widen_for(&widths[column], drawing->labels[1].columns.items[column]);
        for (int row = 0; row < grid->rows; row++)
            widen_for(&widths[column], shown_as(cell_grid_at(grid, row, column)));
        if (widths[column] > even_width && widths[column] <= WIDEST_EVEN_COLUMN)
            even_width = widths[column];
    }
    int total = 0;
    for (int column = 0; column < grid->columns; column++) {
        if (widths[column] < even_width)
            widths[column] = even_width;
        total += widths[column] + 2;
    }
    drawing->is_tight = total > WIDEST_ROOMY_GRID;
}

static void add_cell(Text *out, const char *text, int width, bool is_marked)
{
    text_add_char(out, is_marked ? '[' : ' ');
    text_add_repeated(out, ' ', width - utf8_width(text));
    text_add(out, text);
    text_add_char(out, is_marked ? ']' : ' ');
}

static void add_in_column(const Drawing *drawing, int column, const char *text, bool is_marked,
                          Text *out)
{
    if (!drawing->is_tight || column == 0) {
        add_cell(out, text, drawing->widths[column], is_marked);
        return;
    }
    size_t shared = out->length - 1;
    bool follows_marked = out->data[shared] == ']';
    text_truncate(out, shared);
    add_cell(out, text, drawing->widths[column], is_marked);
    if (follows_marked)
        out->data[shared] = is_marked ? '|' : ']';
}

/* `player` is 0 for labels that the two share. */
static void add_column_labels(const Drawing *drawing, int player, Text *out)
{
    size_t start = out->length;
    size_t end = start;
    text_add_repeated(out, ' ', drawing->margin + 1);
    text_add(out, player == 0 ? "  " : player == 1 ? "X:" : "O:");
    for (int column = 0; column < drawing->grid.columns; column++) {
        const char *label = drawing->labels[player == 2].columns.items[column];
        add_in_column(drawing, column, label, false, out);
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
        text_add_repeated(out, '-',
                          drawing->widths[column] + (drawing->is_tight && column > 0 ? 1 : 2));
    text_add(out, "+\n");
}

static void add_row(const Drawing *drawing, int row, Text *out)
{
    const CellGrid *grid = &drawing->grid;
    add_cell(out, drawing->labels[0].rows.items[row], drawing->margin, false);
    text_add_char(out, '|');
    for (int column = 0; column < grid->columns; column++)
        add_in_column(drawing, column, shown_as(cell_grid_at(grid, row, column)),
                      drawing->previous.rows > 0 &&
                          cell_grids_differ_at(grid, &drawing->previous, row, column),
                      out);
    text_add_char(out, '|');
    const Strings *seconds = &drawing->labels[1].rows;
    if (!strings_equal(&drawing->labels[0].rows, seconds) && *seconds->items[row])
        text_format(out, " O: %s", seconds->items[row]);
    text_add_char(out, '\n');
}

/* At the start it is the same position, in which nothing has changed. */
static History before_last_move(const History *history)
{
    History before = *history;
    history_rewind(&before, history->length - (history->length > 0));
    return before;
}

static void add_grid(const History *history, Drawing *drawing, Text *out)
{
    History before = before_last_move(history);
    drawing->previous = cell_grid_of(&before);
    for (int player = 1; player <= 2; player++)
        drawing->labels[player - 1] = coordinates_labels(history, &drawing->grid, player);
    bool shares_columns = strings_equal(&drawing->labels[0].columns, &drawing->labels[1].columns);
    measure(drawing);
    add_column_labels(drawing, shares_columns ? 0 : 2, out);
    add_edge(drawing, out);
    for (int row = 0; row < drawing->grid.rows; row++)
        add_row(drawing, row, out);
    add_edge(drawing, out);
    if (!shares_columns)
        add_column_labels(drawing, 1, out);
    free(drawing->widths);
    grid_labels_free(&drawing->labels[0]);
    grid_labels_free(&drawing->labels[1]);
    cell_grid_free(&drawing->previous);
}

static cJSON *state_of(const History *history)
{
    Text json = {0};
    history->game->write_state(history, &json);
    cJSON *state = json_parse_exactly(text_string(&json), json.length);
    text_free(&json);
    return state;
}

/* "pile: 9", cleaned; or NULL for none. */
static char *member_text(const cJSON *member)
{
    if (!member)
        return NULL;
    Text value = {0};
    json_tree(&value, NULL, member);
    char *raw = string_format("%s: %s", member->string, text_string(&value));
    char *clean = string_clean_line(raw);
    free(raw);
    text_free(&value);
    return clean;
}

/* A long one goes on in the next line, after a comma if it has one. */
static void add_member(const cJSON *member, const cJSON *before, Text *out)
{
    char *text = member_text(member);
    char *previous = member_text(before);
    const char *indent = string_equal(text, previous) ? "  " : "* ";
    for (const char *rest = text; *rest; indent = "    ") {
        size_t length = utf8_fit(rest, strlen(rest), WIDEST_STATE_LINE);
        const char *comma = rest[length] ? memrchr(rest, ',', length) : NULL;
        if (comma)
            length = (size_t)(comma + 1 - rest);
        text_format(out, "%s%.*s\n", indent, (int)length, rest);
        rest += length;
    }
    free(text);
    free(previous);
}

static void add_state(const History *history, Text *out)
{
    History before = before_last_move(history);
    cJSON *state = state_of(history);
    cJSON *previous = state_of(&before);
    for (const cJSON *member = cJSON_IsObject(state) ? state->child : NULL; member;
         member = member->next)
        add_member(member, json_get(previous, member->string), out);
    cJSON_Delete(state);
    cJSON_Delete(previous);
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
