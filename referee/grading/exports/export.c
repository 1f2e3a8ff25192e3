#include "grading/exports/export.h"

#include <stdlib.h>

#include "base/words.h"
#include "grading/exports/points.h"
#include "intake/roster/columns.h"

static void find_rows(Export *export, const Sheet *sheet)
{
    export->header_row = sheet->rows.items[export->header.row].number - 1;
    for (size_t i = 0; i < export->roster.people.count; i++) {
        const Person *person = &export->roster.people.items[i];
        for (size_t j = 0; j < person->rows.count; j++)
            LIST_ADD(&export->student_rows, person->rows.items[j] - 1);
    }
}

static void find_width(Export *export)
{
    const CsvFile *file = &export->file;
    for (size_t row = export->header_row; row < file->rows.count; row++)
        for (size_t i = export->width; i < file->rows.items[row].count; i++)
            if (*csv_file_words(file, row, i))
                export->width = i + 1;
}

bool export_read(const char *bytes, size_t length, const Entries *entries, Export *export,
                 Error *error)
{
    *export = (Export){0};
    Sheet sheet;
    bool is_read = sheet_read(bytes, length, count_roster_headings, &sheet, error) &&
                   roster_read(&sheet, entries, &export->roster, error) &&
                   csv_file_read(bytes, length, sheet.delimiter, &export->file, error);
    if (is_read) {
        find_roster_columns(&sheet, entries, &export->header);
        find_rows(export, &sheet);
        find_width(export);
    }
    sheet_free(&sheet);
    return is_read;
}

void export_free(Export *export)
{
    csv_file_free(&export->file);
    roster_free(&export->roster);
    free(export->student_rows.items);
}

const char *export_heading(const Export *export, size_t column)
{
    return csv_file_words(&export->file, export->header_row, column);
}

static bool folds_to(const char *cell, const char *words)
{
    char *folded = name_fold(cell);
    bool is_among = word_is_among(folded, words);
    free(folded);
    return is_among;
}

bool export_is_headed(const Export *export, size_t column, const char *headings)
{
    return folds_to(export_heading(export, column), headings);
}

size_t export_find_heading(const Export *export, const char *headings)
{
    for (size_t column = 0; column < export->width; column++)
        if (export_is_headed(export, column, headings))
            return column;
    return NO_COLUMN;
}

bool export_tells_who(const Export *export, size_t column)
{
    return (column < MAX_COLUMNS && export->header.columns[column] != COLUMN_OTHER) ||
           heading_tells_who(export_heading(export, column));
}

bool heading_tells_who(const char *heading)
{
    const char *last_word = strchr(heading, '\0');
    while (last_word > heading && !strchr(" _", last_word[-1]))
        last_word--;
    return column_headed(heading) != COLUMN_OTHER ||
           word_is_among(last_word, "id name login email section account");
}

const char *export_cell(const Export *export, size_t nth, size_t column)
{
    return csv_file_words(&export->file, export->student_rows.items[nth], column);
}

bool export_all_cells(const Export *export, size_t column, bool (*test)(const char *cell))
{
    for (size_t i = 0; i < export->student_rows.count; i++)
        if (!test(export_cell(export, i, column)))
            return false;
    return true;
}

const char *export_common_cell(const Export *export, size_t column)
{
    const char *first = export_cell(export, 0, column);
    for (size_t i = 1; i < export->student_rows.count; i++)
        if (!string_equal(export_cell(export, i, column), first))
            return NULL;
    return first;
}

const char *export_points_possible(const Export *export, size_t column)
{
    for (size_t row = export->header_row + 1; row < export->student_rows.items[0]; row++)
        if (folds_to(csv_file_words(&export->file, row, 0), "pointspossible"))
            return csv_file_words(&export->file, row, column);
    return NULL;
}

char export_decimal_mark(const Export *export)
{
    const CsvFile *file = &export->file;
    int64_t commas_ahead = 0;
    for (size_t column = 0; column < export->width; column++) {
        if (export_tells_who(export, column))
            continue;
        for (size_t row = export->header_row + 1; row < file->rows.count; row++) {
            char mark = points_decimal_mark(csv_file_words(file, row, column));
            commas_ahead += (mark == ',') - (mark == '.');
        }
    }
    return commas_ahead > 0 || (commas_ahead == 0 && file->delimiter == ';') ? ',' : '.';
}

bool is_excuse(const char *cell)
{
    return folds_to(cell, "ex excused exempt exempted isexempt na");
}

char *title_before(const char *heading, const char *end)
{
    while (end > heading && end[-1] == ' ')
        end--;
    return string_copy_part(heading, (size_t)(end - heading));
}
