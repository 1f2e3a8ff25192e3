#include "rules/cell_grid.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "base/json_read.h"
#include "base/unicode.h"

/* A larger picture would fit no screen, and counts as none. */
enum { MOST_CELLS = 10000 };

static PictureCell cell_of_text(const char *text, size_t length)
{
    static const char signs[] = {
        [CELL_GAP] = ' ', [CELL_EMPTY] = '.', [CELL_PLAYER_1] = '1', [CELL_PLAYER_2] = '2'};
    for (CellKind kind = CELL_GAP; kind < CELL_TEXT; kind++)
        if (length == 1 && *text == signs[kind])
            return (PictureCell){.kind = kind};
    Text clean = {0};
    text_add_clean_line(&clean, text, length);
    return (PictureCell){CELL_TEXT, text_take(&clean)};
}

/* The number 1 is a count, of seeds perhaps, and only the text "1" is a piece. */
static PictureCell cell_of_value(const cJSON *value)
{
    if (cJSON_IsString(value))
        return cell_of_text(value->valuestring, strlen(value->valuestring));
    Text written = {0};
    json_tree(&written, NULL, value);
    PictureCell cell = {CELL_TEXT, string_clean_line(text_string(&written))};
    text_free(&written);
    return cell;
}

/* As a reader sees one: an emoji or an accented letter can be several code points. */
static const char *end_of_character(const char *next, const char *end)
{
    int32_t state = 0;
    int32_t last = (int32_t)utf8_next(&next, end);
    for (const char *after = next; next < end; next = after) {
        int32_t following = (int32_t)utf8_next(&after, end);
        if (utf8proc_grapheme_break_stateful(last, following, &state))
            break;
        last = following;
    }
    return next;
}

/* Returns how many cells the row has, and stores them unless `cells` is NULL. */
static int read_row(const cJSON *row, PictureCell *cells)
{
    int count = 0;
    if (cJSON_IsString(row)) {
        const char *next = row->valuestring;
        const char *end = next + strlen(next);
        for (; next < end; count++) {
            const char *start = next;
            next = end_of_character(start, end);
            if (cells)
                cells[count] = cell_of_text(start, (size_t)(next - start));
        }
    }
    for (const cJSON *value = row->child; value; value = value->next, count++)
        if (cells)
            cells[count] = cell_of_value(value);
    return count;
}

static CellGrid read_rows(const cJSON *rows)
{
    CellGrid grid = {0};
    for (const cJSON *row = rows->child; row; row = row->next, grid.rows++) {
        int count = read_row(row, NULL);
        if (count > grid.columns)
            grid.columns = count;
    }
    if (grid.columns == 0 || grid.columns > MOST_CELLS / grid.rows)
        return (CellGrid){0};
    PictureCell *cells = grid.cells = allocate((size_t)grid.rows * grid.columns, sizeof *cells);
    for (const cJSON *row = rows->child; row; row = row->next, cells += grid.columns)
        read_row(row, cells);
    return grid;
}

CellGrid cell_grid_of(const History *history)
{
    Text json = {0};
    if (history->game->write_picture)
        history->game->write_picture(history, &json);
    cJSON *rows = json_parse_exactly(text_string(&json), json.length);
    CellGrid grid = cJSON_IsArray(rows) ? read_rows(rows) : (CellGrid){0};
    cJSON_Delete(rows);
    text_free(&json);
    return grid;
}

void cell_grid_free(CellGrid *grid)
{
    for (int i = 0; i < grid->rows * grid->columns; i++)
        free(grid->cells[i].text);
    free(grid->cells);
    *grid = (CellGrid){0};
}

const PictureCell *cell_grid_at(const CellGrid *grid, int row, int column)
{
    static const PictureCell gap = {.kind = CELL_GAP};
    bool is_inside = row >= 0 && row < grid->rows && column >= 0 && column < grid->columns;
    return is_inside ? &grid->cells[row * grid->columns + column] : &gap;
}

bool cell_grids_differ_at(const CellGrid *a, const CellGrid *b, int row, int column)
{
    const PictureCell *first = cell_grid_at(a, row, column);
    const PictureCell *second = cell_grid_at(b, row, column);
    return first->kind != second->kind || !string_equal(first->text, second->text);
}
