#include "intake/roster/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "base/decoder.h"
#include "base/unicode.h"

/* Titles, headings and staff have rows too, which do not count towards the limit. */
enum { MAX_CELL_BYTES = 300, MAX_ROWS_KEPT = 2 * MAX_SHEET_ROWS };

typedef struct {
    Sheet sheet;
    Strings cells;
    bool is_filled;
    size_t rows_seen, rows_split;
} SheetParser;

static bool is_blank(uint32_t character)
{
    return character <= ' ' || character == 0xA0 || character == 0x200B || character == 0xFEFF ||
           character == 0x202F;
}

char *sheet_tidy_cell(const char *bytes, size_t length, size_t limit)
{
    Text words = {0};
    bool after_blank = false;
    for (const char *end = bytes + length; bytes < end && words.length < limit;) {
        uint32_t character = utf8_next(&bytes, end);
        if (!is_blank(character) && after_blank && words.length > 0)
            text_add_char(&words, ' ');
        if (!is_blank(character))
            utf8_add(&words, character);
        after_blank = is_blank(character);
    }
    char *cell = string_clean_line(text_string(&words));
    text_free(&words);
    return cell;
}

static void on_cell(void *bytes, size_t length, void *data)
{
    SheetParser *parser = data;
    if (parser->cells.count == MAX_COLUMNS)
        return;
    char *cell = sheet_tidy_cell(bytes ? bytes : "", length, MAX_CELL_BYTES);
    parser->is_filled |= *cell != '\0';
    strings_add_owned(&parser->cells, cell);
}

static void on_row(int terminator, void *data)
{
    (void)terminator;
    SheetParser *parser = data;
    parser->rows_seen++;
    parser->rows_split += parser->cells.count > 1;
    if (parser->is_filled && parser->sheet.rows.count <= MAX_ROWS_KEPT)
        LIST_ADD(&parser->sheet.rows, (SheetRow){parser->cells, parser->rows_seen});
    else
        strings_free(&parser->cells);
    parser->cells = (Strings){0};
    parser->is_filled = false;
}

static int is_space(unsigned char byte)
{
    return byte == ' ';
}

void sheet_start_parser(struct csv_parser *csv, char delimiter, size_t length)
{
    csv_init(csv, CSV_REPALL_NL);
    csv_set_delim(csv, (unsigned char)delimiter);
    csv_set_space_func(csv, is_space);
    csv_set_blk_size(csv, length + 1);
}

static SheetParser parse(const Text *text, char delimiter)
{
    SheetParser parser = {.sheet.delimiter = delimiter};
    struct csv_parser csv;
    sheet_start_parser(&csv, delimiter, text->length);
    csv_parse(&csv, text_string(text), text->length, on_cell, on_row, &parser);
    csv_fini(&csv, on_cell, on_row, &parser);
    csv_free(&csv);
    strings_free(&parser.cells);
    return parser;
}

static void find_header(Sheet *sheet, HeadingCounter count_headings)
{
    for (size_t row = 0; row < sheet->rows.count && row < MAX_TITLE_ROWS; row++) {
        int known = count_headings(&sheet->rows.items[row].cells);
        if (known > sheet->known_headings) {
            sheet->known_headings = known;
            sheet->header = row;
        }
    }
}

static bool is_better(const SheetParser *one, const SheetParser *other)
{
    if (one->sheet.known_headings != other->sheet.known_headings)
        return one->sheet.known_headings > other->sheet.known_headings;
    return one->sheet.known_headings == 0 && one->rows_split > other->rows_split;
}

static bool is_workbook(const char *bytes, size_t length)
{
    return length >= 4 &&
           (memcmp(bytes, "PK\3\4", 4) == 0 || memcmp(bytes, "\xD0\xCF\x11\xE0", 4) == 0);
}

bool sheet_read(const char *bytes, size_t length, HeadingCounter count_headings, Sheet *sheet,
                Error *error)
{
    *sheet = (Sheet){0};
    if (is_workbook(bytes, length))
        return fail_usage(error, "it is a workbook or a zip, not CSV. Save it as CSV");
    Text text = {0};
    text_add_decoded(&text, bytes, length);
    SheetParser best = {0};
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        SheetParser other = parse(&text, *delimiter);
        find_header(&other.sheet, count_headings);
        bool is_best = !best.sheet.delimiter || is_better(&other, &best);
        sheet_free(is_best ? &best.sheet : &other.sheet);
        if (is_best)
            best = other;
    }
    text_free(&text);
    *sheet = best.sheet;
    return sheet->rows.count <= MAX_ROWS_KEPT || sheet_check_rows(sheet->rows.count, error);
}

bool sheet_check_rows(size_t rows_of_students, Error *error)
{
    return rows_of_students <= MAX_SHEET_ROWS ||
           fail_usage(error, "it is over the limit of %d rows of students. Export one class",
                      MAX_SHEET_ROWS);
}

void sheet_free(Sheet *sheet)
{
    for (size_t i = 0; i < sheet->rows.count; i++)
        strings_free(&sheet->rows.items[i].cells);
    free(sheet->rows.items);
    *sheet = (Sheet){0};
}

const char *sheet_cell(const Sheet *sheet, size_t row, size_t column)
{
    const Strings *cells = &sheet->rows.items[row].cells;
    return column < cells->count ? cells->items[column] : "";
}
