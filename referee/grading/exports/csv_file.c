#include "grading/exports/csv_file.h"

#include <assert.h>
#include <stdlib.h>

#include "base/unicode.h"
#include "intake/roster/sheet.h"

enum { MAX_WORDS_BYTES = 2000 };

typedef struct {
    CsvFile *file;
    CsvRow row;
    size_t start; /* of the cell that is being read */
    size_t at;    /* the byte that libcsv has just been given */
} CellFinder;

static char *words_of(const CsvFile *file, const Text *value)
{
    Text utf8 = {0};
    if (value->length > 0)
        encoding_add_decoded(&file->encoding, value, &utf8);
    char *words = sheet_tidy_cell(text_string(&utf8), utf8.length, MAX_WORDS_BYTES);
    text_free(&utf8);
    return words;
}

static void on_cell(void *bytes, size_t length, void *data)
{
    CellFinder *finder = data;
    const char *written = text_string(&finder->file->narrow) + finder->start;
    CsvCell cell = {.start = finder->start,
                    .end = finder->at,
                    .is_quoted = written[strspn(written, " ")] == '"'};
    text_add_bytes(&cell.value, bytes, length);
    cell.words = words_of(finder->file, &cell.value);
    LIST_ADD(&finder->row, cell);
    finder->start = finder->at + 1;
}

static void on_row(int terminator, void *data)
{
    (void)terminator;
    CellFinder *finder = data;
    LIST_ADD(&finder->file->rows, finder->row);
    finder->row = (CsvRow){0};
    finder->start = finder->at + 1;
}

/* libcsv does not say where a cell is, so it gets one byte at a time. It would count the two bytes
 * of a Windows line ending as two rows. False if the file ends within quotes. */
static bool find_cells(CsvFile *file)
{
    const char *bytes = text_string(&file->narrow);
    size_t length = file->narrow.length;
    CellFinder finder = {.file = file, .start = utf8_mark_length(bytes, length)};
    struct csv_parser csv;
    sheet_start_parser(&csv, file->delimiter, length + 1);
    for (finder.at = finder.start; finder.at <= length; finder.at++) {
        const char *next = finder.at < length ? bytes + finder.at : "\n";
        if (*next == '\n' && finder.at == finder.start && finder.at > 0 &&
            bytes[finder.at - 1] == '\r')
            finder.start++;
        else
            csv_parse(&csv, next, 1, on_cell, on_row, &finder);
    }
    csv_free(&csv);
    bool is_closed = finder.start > length;
    if (!is_closed)
        LIST_ADD(&file->rows, finder.row);
    return is_closed;
}

bool csv_file_read(const char *bytes, size_t length, char delimiter, CsvFile *file, Error *error)
{
    *file = (CsvFile){.delimiter = delimiter};
    if (!encoding_narrow(bytes, length, &file->encoding, &file->narrow))
        return fail_usage(error, "it is UTF-16, but damaged or cut short. Export it again");
    return find_cells(file) ||
           fail_usage(
               error,
               "row %zu opens a quote that is never closed. Close it, or export the file again",
               file->rows.count);
}

void csv_file_free(CsvFile *file)
{
    for (size_t i = 0; i < file->rows.count; i++) {
        CsvRow *row = &file->rows.items[i];
        for (size_t j = 0; j < row->count; j++) {
            text_free(&row->items[j].value);
            free(row->items[j].words);
        }
        free(row->items);
    }
    free(file->rows.items);
    text_free(&file->narrow);
    *file = (CsvFile){0};
}

static const CsvCell *cell_at(const CsvFile *file, size_t row, size_t column)
{
    static const CsvCell empty = {0};
    bool is_there = row < file->rows.count && column < file->rows.items[row].count;
    return is_there ? &file->rows.items[row].items[column] : &empty;
}

const char *csv_file_words(const CsvFile *file, size_t row, size_t column)
{
    const char *words = cell_at(file, row, column)->words;
    return words ? words : "";
}

const Text *csv_file_value(const CsvFile *file, size_t row, size_t column)
{
    return &cell_at(file, row, column)->value;
}

/* A new cell is quoted only in a row that quotes every cell. */
static void lengthen(CsvRow *row, size_t count)
{
    CsvCell cell = {.is_quoted = true, .is_changed = true, .is_added = true};
    for (size_t i = 0; i < row->count; i++) {
        cell.is_quoted &= row->items[i].is_quoted;
        cell.start = cell.end = row->items[i].end;
    }
    while (row->count < count)
        LIST_ADD(row, cell);
}

void csv_file_set(CsvFile *file, size_t row, size_t column, Text value)
{
    assert(row < file->rows.count && file->rows.items[row].count > 0);
    lengthen(&file->rows.items[row], column + 1);
    CsvCell *cell = &file->rows.items[row].items[column];
    text_free(&cell->value);
    cell->value = value;
    cell->is_changed = true;
}

void csv_file_set_words(CsvFile *file, size_t row, size_t column, const char *words)
{
    Text value = {0};
    encoding_add_encoded(&file->encoding, words, &value);
    csv_file_set(file, row, column, value);
}

/* Any delimiter counts, since readers find the file's by trying each. */
static bool needs_quotes(const Text *value)
{
    return strcspn(text_string(value), ",;\t|\"\r\n") < value->length;
}

static void add_cell(const CsvFile *file, const CsvCell *cell, Text *out)
{
    const Text *value = &cell->value;
    if (cell->is_added)
        text_add_char(out, file->delimiter);
    bool is_plain_number =
        strspn(text_string(value), "0123456789,") == value->length && file->delimiter != ',';
    if (cell->is_quoted || (needs_quotes(value) && !is_plain_number)) {
        size_t length = csv_write(NULL, 0, text_string(value), value->length);
        csv_write(text_extend(out, length), length, text_string(value), value->length);
    } else {
        text_add_bytes(out, value->data, value->length);
    }
}

void csv_file_write(const CsvFile *file, Text *out)
{
    const char *bytes = text_string(&file->narrow);
    Text narrow = {0};
    size_t copied = 0;
    for (size_t i = 0; i < file->rows.count; i++) {
        for (size_t j = 0; j < file->rows.items[i].count; j++) {
            const CsvCell *cell = &file->rows.items[i].items[j];
            if (!cell->is_changed)
                continue;
            text_add_bytes(&narrow, bytes + copied, cell->start - copied);
            add_cell(file, cell, &narrow);
            copied = cell->end;
        }
    }
    text_add_bytes(&narrow, bytes + copied, file->narrow.length - copied);
    encoding_widen(&file->encoding, &narrow, out);
    text_free(&narrow);
}
