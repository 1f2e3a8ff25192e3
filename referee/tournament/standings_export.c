#include "tournament/standings_export.h"

#include <csv.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_write.h"
#include "base/unicode.h"

/* A NULL text and a NAN are null. */
typedef struct {
    const char *column;
    enum { CELL_TEXT, CELL_NUMBER, CELL_TRUTH, CELL_STUDENTS } kind;
    const char *text;
    double number;
    Students students;
} Cell;

/* The last are only for formats whose stages are drawn. */
enum { COLUMN_COUNT = 22, STAGE_COLUMN_COUNT = 2 };

typedef struct {
    Cell cells[COLUMN_COUNT];
} ExportRow;

static Cell text_cell(const char *column, const char *text)
{
    return (Cell){column, CELL_TEXT, .text = text};
}

static Cell number_cell(const char *column, double number)
{
    return (Cell){column, CELL_NUMBER, .number = number};
}

static Cell truth_cell(const char *column, double truth)
{
    return (Cell){column, CELL_TRUTH, .number = truth};
}

static double tenths(double number)
{
    return round(number * 10) / 10;
}

/* Scripts rely on this order, so a new column goes last. */
static ExportRow cells_of(const StandingsRow *row)
{
    static const Entry none;
    const Entry *entry = row->entry ? row->entry : &none;
    return (ExportRow){{
        number_cell("rank", row->placing.rank ? (double)row->placing.rank : NAN),
        text_cell("name", row->name),
        text_cell("display_name", row->display_name),
        text_cell("student_id", row->student_id),
        text_cell("status", row_status_name(row->status)),
        truth_cell("late", row->entry ? (double)row->entry->late : NAN),
        number_cell("points", row->placing.points),
        number_cell("games", score_games(row->score)),
        number_cell("wins", row->score.wins),
        number_cell("draws", row->score.draws),
        number_cell("losses", row->score.losses),
        number_cell("faults", row->faults),
        number_cell("elo", tenths(row->rating.elo)),
        number_cell("elo_low", tenths(row->rating.low)),
        number_cell("elo_high", tenths(row->rating.high)),
        number_cell("tiebreak", row->placing.tiebreak),
        truth_cell("opponent", entry->is_opponent),
        {"members", CELL_STUDENTS, .students = entry->members},
        text_cell("match", entry->match),
        text_cell("submitted", entry->submitted),
        number_cell("seed", row->placing.seed ? (double)row->placing.seed : NAN),
        number_cell("byes", row->placing.byes),
    }};
}

static size_t column_count(const Standings *standings)
{
    return COLUMN_COUNT - (standings->tournament->drawn_format ? 0 : STAGE_COLUMN_COUNT);
}

static void write_json_students(const Cell *cell, bool with_student_ids, Text *out)
{
    json_open_array(out, cell->column);
    for (size_t i = 0; i < cell->students.count; i++) {
        json_open_object(out, NULL);
        json_string(out, "display_name", cell->students.items[i].display_name);
        if (with_student_ids)
            json_string(out, "student_id", cell->students.items[i].student_id);
        json_close_object(out);
    }
    json_close_array(out);
}

static void write_json_cell(const Cell *cell, bool with_student_ids, Text *out)
{
    if (cell->kind == CELL_STUDENTS)
        write_json_students(cell, with_student_ids, out);
    else if (cell->kind == CELL_TEXT)
        json_string(out, cell->column, cell->text);
    else if (cell->kind == CELL_TRUTH && !isnan(cell->number))
        json_bool(out, cell->column, cell->number != 0);
    else
        json_number(out, cell->column, cell->number);
}

void standings_write_json(const Standings *standings, bool with_student_ids, Text *out)
{
    json_open_object(out, NULL);
    json_string(out, "game", standings->tournament->settings.game->name);
    json_int(out, "played", (int64_t)standings->played);
    json_int(out, "scheduled", (int64_t)standings->scheduled);
    if (standings->tournament->grading.is_on) {
        json_int(out, "exam_played", (int64_t)standings->answered);
        json_int(out, "exam_scheduled", tournament_question_count(standings->tournament));
    }
    if (standings->tournament->drawn_format) {
        json_string(out, "format", standings->tournament->drawn_format->name);
        json_int(out, "stages", schedule_stage_count(standings->tournament, standings->stages));
        json_int(out, "stages_drawn", (int64_t)standings->stages->drawn.count);
    }
    json_open_array(out, "standings");
    for (size_t i = 0; i < standings->rows.count; i++) {
        ExportRow row = cells_of(&standings->rows.items[i]);
        json_open_object(out, NULL);
        for (const Cell *cell = row.cells; cell < row.cells + column_count(standings); cell++)
            if (with_student_ids || !string_equal(cell->column, "student_id"))
                write_json_cell(cell, with_student_ids, out);
        json_close_object(out);
    }
    json_close_array(out);
    json_close_object(out);
}

static bool is_formula(const char *text)
{
    text += strspn(text, " \t\r\n");
    return *text && strchr("=+-@", *text);
}

static bool needs_quotes(const char *text)
{
    for (; *text; text++)
        if (!isalnum((unsigned char)*text) && !strchr("_-.", *text))
            return true;
    return false;
}

void csv_add_text(Text *out, const char *text)
{
    Text field = {0};
    if (is_formula(text))
        text_add_char(&field, '\''); /* a spreadsheet's sign for "this is text" */
    text_add_clean_line(&field, text, strlen(text));
    if (needs_quotes(text_string(&field))) {
        size_t length = csv_write(NULL, 0, field.data, field.length);
        char *quoted = allocate(length, 1);
        text_add_bytes(out, quoted, csv_write(quoted, length, field.data, field.length));
        free(quoted);
    } else {
        text_add(out, text_string(&field));
    }
    text_free(&field);
}

static void write_csv_students(const Students *students, Text *out)
{
    Text list = {0};
    for (size_t i = 0; i < students->count; i++) {
        text_add(&list, i ? "; " : "");
        student_describe(&students->items[i], &list);
    }
    csv_add_text(out, text_string(&list));
    text_free(&list);
}

static void write_csv_cell(const Cell *cell, Text *out)
{
    if (cell->kind == CELL_STUDENTS)
        write_csv_students(&cell->students, out);
    else if (cell->kind == CELL_TEXT && cell->text)
        csv_add_text(out, cell->text);
    else if (cell->kind == CELL_TRUTH && !isnan(cell->number))
        text_add(out, cell->number != 0 ? "true" : "false");
    else if (cell->kind == CELL_NUMBER && !isnan(cell->number))
        text_format(out, "%.15g", cell->number);
}

void standings_write_csv(const Standings *standings, Text *out)
{
    size_t columns = column_count(standings);
    ExportRow header = cells_of(&(StandingsRow){0});
    for (size_t column = 0; column < columns; column++) {
        text_add(out, header.cells[column].column);
        text_add_char(out, column + 1 < columns ? ',' : '\n');
    }
    for (size_t i = 0; i < standings->rows.count; i++) {
        ExportRow row = cells_of(&standings->rows.items[i]);
        for (size_t column = 0; column < columns; column++) {
            write_csv_cell(&row.cells[column], out);
            text_add_char(out, column + 1 < columns ? ',' : '\n');
        }
    }
}
