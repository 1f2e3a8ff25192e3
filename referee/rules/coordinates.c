#include "rules/coordinates.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/json_write.h"
#include "base/random.h"
#include "rules/history.h"

enum { TRIAL_MOVES = 160, LONGEST_TRIAL_GAME = 60, LETTERS = 26, UNUSED = INT_MIN };

typedef enum { ROW, COLUMN, INDEX, AXIS_COUNT } Axis;

/* How a square is written, and what each part of that counts. */
typedef struct {
    const char *parts; /* 'a' and 'A' are letters, 'n' is a number, and 'd' is one digit */
    Axis axes[2];
} SquareForm;

static const SquareForm forms[] = {
    {"an", {COLUMN, ROW}}, {"an", {ROW, COLUMN}}, {"An", {COLUMN, ROW}}, {"An", {ROW, COLUMN}},
    {"na", {ROW, COLUMN}}, {"na", {COLUMN, ROW}}, {"nA", {ROW, COLUMN}}, {"nA", {COLUMN, ROW}},
    {"nn", {ROW, COLUMN}}, {"nn", {COLUMN, ROW}}, {"dd", {ROW, COLUMN}}, {"dd", {COLUMN, ROW}},
    {"n", {INDEX}},        {"n", {COLUMN}},       {"a", {COLUMN}},       {"A", {COLUMN}},
    {"n", {ROW}},          {"a", {ROW}},          {"A", {ROW}},
};

/* Where a count starts. From -1, it leaves out a heading or a border. */
static const int starts[] = {0, 1, -1};

typedef struct {
    const SquareForm *form;
    int start[2];     /* of each part */
    bool counts_up;   /* from the bottom row */
    bool counts_left; /* from the last column */
    bool skips_i;     /* as the letters of a Go board do */
    bool skips_gaps;  /* as on a board of hexagons, whose rows are indented */
    bool names_cells; /* false when nothing fits, and it serves only for labels */
    int least, most;  /* the values that get a label */
} Notation;

/* The values of a form's parts. The letter a is 0. */
typedef struct {
    int parts[2];
} CellAddress;

static int part_count(const SquareForm *form)
{
    return (int)strlen(form->parts);
}

/* Which part of the form counts along that axis, or -1. */
static int part_along(const SquareForm *form, Axis axis)
{
    for (int part = 0; part < part_count(form); part++)
        if (form->axes[part] == axis)
            return part;
    return -1;
}

static bool names_whole_lines(const SquareForm *form)
{
    return part_count(form) == 1 && form->axes[0] != INDEX;
}

/* Reading a move. */

/* Returns where the part ends, or NULL if the text does not start with one. Letters may come
 * before a number, as in r2c3, unless they are parts themselves. */
static const char *read_part(const SquareForm *form, int part, const char *text, int *value)
{
    char kind = form->parts[part];
    bool has_letters = strpbrk(form->parts, "aA");
    while (*text && (has_letters ? !isalnum(*text) : !isdigit(*text)))
        text++;
    if (kind == 'a' || kind == 'A') {
        *value = *text - kind;
        return *value >= 0 && *value < LETTERS ? text + 1 : NULL;
    }
    const char *end = text;
    for (*value = 0; isdigit(*end) && (kind == 'n' || end == text); end++)
        *value = *value > LARGEST_MOVE_NUMBER ? *value : 10 * *value + (*end - '0');
    return end > text ? end : NULL;
}

/* Each place in the move that has the form, such as a1 and b2 in "Na1xb2". */
static int read_addresses(const SquareForm *form, Move move, CellAddress addresses[MOST_SQUARES])
{
    Label word = move_label(move);
    /* As a number, row 0 and column 4 has lost its 0. */
    if (form->parts[0] == 'd' && move_is_number(move) && strlen(word.text) % 2 == 1)
        snprintf(word.text, sizeof word.text, "0%d", move);
    int count = 0;
    for (const char *text = word.text; *text && count < MOST_SQUARES;) {
        CellAddress address = {0};
        const char *end = text;
        for (int part = 0; end && part < part_count(form); part++)
            end = read_part(form, part, end, &address.parts[part]);
        if (end)
            addresses[count++] = address;
        text = end ? end : text + 1;
    }
    return count;
}

/* Numbering the cells. */

static int part_at(const Notation *notation, int part, int count)
{
    int value = notation->start[part] + count;
    return value +
           (notation->skips_i && tolower(notation->form->parts[part]) == 'a' && value >= 'i' - 'a');
}

/* The address of each cell, in reading order. Free it. */
static CellAddress *number_cells(const Notation *notation, const CellGrid *grid)
{
    CellAddress *addresses = allocate((size_t)grid->rows * grid->columns + 1, sizeof *addresses);
    int counts[AXIS_COUNT] = {0};
    for (int step = 0; step < grid->rows; step++) {
        int row = notation->counts_up ? grid->rows - 1 - step : step;
        counts[COLUMN] = 0;
        for (int place = 0; place < grid->columns; place++) {
            int column = notation->counts_left ? grid->columns - 1 - place : place;
            int *parts = addresses[row * grid->columns + column].parts;
            if (notation->skips_gaps && cell_grid_at(grid, row, column)->kind == CELL_GAP) {
                parts[0] = parts[1] = UNUSED;
                continue;
            }
            for (int part = 0; part < part_count(notation->form); part++)
                parts[part] = part_at(notation, part, counts[notation->form->axes[part]]);
            counts[COLUMN]++;
            counts[INDEX]++;
        }
        counts[ROW] += counts[COLUMN] > 0;
    }
    return addresses;
}

/* The first cell from `from` on that has the address, or -1. */
static int find_cell(const CellGrid *grid, const CellAddress *cells, CellAddress address, int from)
{
    for (int i = from; i < grid->rows * grid->columns; i++)
        if (cells[i].parts[0] == address.parts[0] && cells[i].parts[1] == address.parts[1])
            return i;
    return -1;
}

/* The trial. */

typedef struct {
    int player;
    Move move;
    CellGrid before, after;
} SampleMove;

static void play_samples(const History *of_game, SampleMove samples[TRIAL_MOVES], int *count)
{
    History history = history_start(of_game->game, &of_game->options);
    Random random = {1};
    MoveList legal;
    for (int tries = 0; tries < TRIAL_MOVES; tries++) {
        history_legal(&history, &legal);
        if (legal.count == 0 || history.length == LONGEST_TRIAL_GAME) {
            history_rewind(&history, 0);
            continue;
        }
        SampleMove *sample = &samples[(*count)++];
        sample->player = history_to_move(&history);
        sample->move = legal.moves[random_below(&random, legal.count)];
        sample->before = cell_grid_of(&history);
        history_play(&history, sample->move);
        sample->after = cell_grid_of(&history);
    }
}

typedef enum { NAMES_NOTHING, NAMES_CHANGES, NAMES_OTHERS, NAMING_COUNT } Naming;

static Naming try_sample(const Notation *notation, const SampleMove *sample)
{
    const CellGrid *grid = &sample->before;
    CellAddress named[MOST_SQUARES];
    int count = read_addresses(notation->form, sample->move, named);
    if (count == 0)
        return NAMES_NOTHING;
    CellAddress *cells = number_cells(notation, grid);
    Naming naming = NAMES_CHANGES;
    for (int i = 0; i < count && naming == NAMES_CHANGES; i++) {
        int cell = find_cell(grid, cells, named[i], 0);
        naming = cell < 0 ? NAMES_NOTHING : NAMES_OTHERS;
        for (; cell >= 0; cell = find_cell(grid, cells, named[i], cell + 1))
            if (cell_grids_differ_at(grid, &sample->after, cell / grid->columns,
                                     cell % grid->columns))
                naming = NAMES_CHANGES;
    }
    free(cells);
    return naming;
}

/* 0 if it does not fit. A square may now and then look the same after its move, as when a stone is
 * taken at once. That something changes in a whole line says less, so it must always be so. */
static int score_notation(const Notation *notation, const SampleMove *samples, int count)
{
    bool is_line = names_whole_lines(notation->form);
    int tally[NAMING_COUNT] = {0};
    for (int i = 0; i < count; i++) {
        tally[try_sample(notation, &samples[i])]++;
        if (tally[NAMES_OTHERS] > (is_line ? 0 : count / 16) || tally[NAMES_NOTHING] > count / 2)
            return 0;
    }
    return tally[NAMES_CHANGES] * (is_line ? 1 : 2);
}

/* Takes one choice among `count` out of a number that stands for several. */
static int take_choice(int *choices, int count)
{
    int choice = *choices % count;
    *choices /= count;
    return choice;
}

/* Every notation has a number, and the plainest come first. False after the last. */
static bool notation_numbered(int number, Notation *notation)
{
    notation->start[0] = starts[take_choice(&number, COUNT_OF(starts))];
    notation->start[1] = starts[take_choice(&number, COUNT_OF(starts))];
    notation->counts_up = take_choice(&number, 2);
    notation->counts_left = take_choice(&number, 2);
    notation->form = &forms[take_choice(&number, COUNT_OF(forms))];
    notation->skips_gaps = take_choice(&number, 2);
    notation->skips_i = take_choice(&number, 2);
    return number == 0;
}

/* Single digits are places in one line. They would also pass for row 0 and a column, and for the
 * first indexes from a player's own corner. */
static bool is_far_fetched(const SquareForm *form, const SampleMove *samples, int count,
                           bool is_shared)
{
    if (form->parts[0] != 'd')
        return form->axes[0] == INDEX && !is_shared;
    for (int i = 0; i < count; i++)
        if (strlen(move_label(samples[i].move).text) > 1)
            return false;
    return true;
}

/* Returns its score. */
static int find_best(const SampleMove *samples, int count, bool is_shared, Notation *best)
{
    int best_score = 0;
    *best = (Notation){.form = &forms[0], .start = {0, 1}, .most = INT_MAX};
    Notation notation = {.names_cells = true, .most = INT_MAX};
    for (int number = 0; notation_numbered(number, &notation); number++) {
        if (notation.skips_i && !strpbrk(notation.form->parts, "aA"))
            continue;
        int score = score_notation(&notation, samples, count);
        if (score > best_score && !is_far_fetched(notation.form, samples, count, is_shared)) {
            *best = notation;
            best_score = score;
        }
    }
    return best_score;
}

/* A row of pits has stores at its ends, which no move names. */
static void label_only_named_lines(const SampleMove *samples, int count, Notation *notation)
{
    notation->least = INT_MAX;
    notation->most = 0;
    for (int i = 0; i < count; i++) {
        CellAddress named[MOST_SQUARES];
        for (int j = read_addresses(notation->form, samples[i].move, named); j-- > 0;) {
            notation->least = MIN(notation->least, named[j].parts[0]);
            notation->most = MAX(notation->most, named[j].parts[0]);
        }
    }
}

static int find_own(const SampleMove *samples, int count, int player, Notation *notation)
{
    SampleMove own[TRIAL_MOVES];
    int own_count = 0;
    for (int i = 0; i < count; i++)
        if (samples[i].player == player)
            own[own_count++] = samples[i];
    int score = find_best(own, own_count, false, notation);
    if (names_whole_lines(notation->form))
        label_only_named_lines(own, own_count, notation);
    return score;
}

/* The players mostly share one, but each may count from their own side of the board. */
static void find_notations(const History *history, Notation notations[2])
{
    SampleMove samples[TRIAL_MOVES];
    int count = 0;
    play_samples(history, samples, &count);
    int shared_score = find_best(samples, count, true, &notations[0]);
    notations[1] = notations[0];
    if (shared_score < count) {
        Notation own[2];
        int first = find_own(samples, count, 1, &own[0]);
        int second = find_own(samples, count, 2, &own[1]);
        if (first > 0 && second > 0 && first + second > shared_score)
            memcpy(notations, own, sizeof own);
    }
    for (int i = 0; i < count; i++) {
        cell_grid_free(&samples[i].before);
        cell_grid_free(&samples[i].after);
    }
}

/* A command has one game, so the last answer is the only one worth keeping. */
static const Notation *notation_of(const History *history, int player)
{
    static const Game *game;
    static Options options;
    static Notation notations[2];
    if (game != history->game || memcmp(&options, &history->options, sizeof options) != 0) {
        game = history->game;
        options = history->options;
        find_notations(history, notations);
    }
    return &notations[player - 1];
}

void coordinates_find(const History *history)
{
    notation_of(history, 1);
}

/* Using what it found. */

SquareList coordinates_squares(const History *history, const CellGrid *grid, Move move)
{
    SquareList list = {0};
    const Notation *notation =
        grid->rows > 0 ? notation_of(history, history_to_move(history)) : NULL;
    if (!notation || !notation->names_cells)
        return list;
    const SquareForm *form = notation->form;
    CellAddress named[MOST_SQUARES];
    CellAddress *cells = number_cells(notation, grid);
    list.count = read_addresses(form, move, named);
    for (int i = 0; i < list.count; i++) {
        int cell = find_cell(grid, cells, named[i], 0);
        Square *square = &list.squares[i];
        *square = (Square){cell / grid->columns, cell % grid->columns};
        if (names_whole_lines(form))
            *(form->axes[0] == COLUMN ? &square->row : &square->column) = WHOLE_LINE;
        if (cell < 0)
            list.count = 0;
    }
    free(cells);
    return list;
}

static char *part_label(const Notation *notation, int part, const CellAddress *address)
{
    if (part < 0 || address->parts[part] < notation->least || address->parts[part] > notation->most)
        return string_copy("");
    int value = address->parts[part];
    char kind = notation->form->parts[part];
    if (kind == 'a' || kind == 'A')
        return value < LETTERS ? string_format("%c", kind + value) : string_copy("");
    return string_format("%d", value);
}

/* The first of the row that has an address, or else its last. */
static const CellAddress *first_in_row(const CellGrid *grid, const CellAddress *cells, int row)
{
    int column = 0;
    while (column < grid->columns - 1 && cells[row * grid->columns + column].parts[0] == UNUSED)
        column++;
    return &cells[row * grid->columns + column];
}

/* Where cells have an index, a row shows that of its first, and a column what to add. */
GridLabels coordinates_labels(const History *history, const CellGrid *grid, int player)
{
    GridLabels labels = {0};
    if (grid->rows == 0)
        return labels;
    const Notation *notation = notation_of(history, player);
    const SquareForm *form = notation->form;
    bool is_indexed = form->axes[0] == INDEX;
    bool adds = is_indexed && grid->rows > 1;
    CellAddress *cells = number_cells(notation, grid);
    for (int row = 0; row < grid->rows; row++)
        strings_add_owned(&labels.rows, part_label(notation, adds ? 0 : part_along(form, ROW),
                                                   first_in_row(grid, cells, row)));
    for (int column = 0; column < grid->columns; column++) {
        const CellAddress *top = &cells[column];
        strings_add_owned(
            &labels.columns,
            adds && top->parts[0] != UNUSED
                ? string_format("%+d", top->parts[0] - first_in_row(grid, cells, 0)->parts[0])
                : part_label(notation, is_indexed ? 0 : part_along(form, COLUMN), top));
    }
    free(cells);
    return labels;
}

void grid_labels_free(GridLabels *labels)
{
    strings_free(&labels->columns);
    strings_free(&labels->rows);
}

void coordinates_write_labels(Text *out, const char *key, const History *history)
{
    CellGrid grid = cell_grid_of(history);
    json_open_array(out, key);
    for (int player = 1; player <= 2; player++) {
        GridLabels labels = coordinates_labels(history, &grid, player);
        json_open_object(out, NULL);
        json_strings(out, "columns", &labels.columns);
        json_strings(out, "rows", &labels.rows);
        json_close_object(out);
        grid_labels_free(&labels);
    }
    json_close_array(out);
    cell_grid_free(&grid);
}

static void write_place(Text *out, int place)
{
    if (place == WHOLE_LINE)
        json_null(out, NULL);
    else
        json_int(out, NULL, place);
}

void coordinates_write_squares(Text *out, const char *key, const History *history)
{
    CellGrid grid = cell_grid_of(history);
    MoveList legal;
    history_legal(history, &legal);
    json_open_array(out, key);
    for (int i = 0; i < legal.count; i++) {
        SquareList list = coordinates_squares(history, &grid, legal.moves[i]);
        json_open_array(out, NULL);
        for (int j = 0; j < list.count; j++) {
            json_open_array(out, NULL);
            write_place(out, list.squares[j].row);
            write_place(out, list.squares[j].column);
            json_close_array(out);
        }
        json_close_array(out);
    }
    json_close_array(out);
    cell_grid_free(&grid);
}
