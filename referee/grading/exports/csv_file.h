/* A CSV file in which some cells can be changed, while every other byte stays. Rows count from 0,
 * empty ones too, and there is no limit on columns. */
#pragma once

#include "base/memory.h"
#include "grading/exports/encoding.h"

typedef struct {
    size_t start, end; /* in the narrow form, with any quotes */
    Text value;        /* in the narrow form, without them */
    char *words;       /* as a Sheet would give it, when the file was read */
    bool is_quoted, is_changed;
    bool is_added; /* beyond the row's end */
} CsvCell;

typedef LIST_OF(CsvCell) CsvRow;

typedef struct {
    FileEncoding encoding;
    Text narrow;
    char delimiter;
    LIST_OF(CsvRow) rows;
} CsvFile;

/* Call csv_file_free whether it fails or not. */
bool csv_file_read(const char *bytes, size_t length, char delimiter, CsvFile *file, Error *error);
void csv_file_free(CsvFile *file);

/* Both are empty beyond the end of the row, or of the file. */
const char *csv_file_words(const CsvFile *file, size_t row, size_t column);
const Text *csv_file_value(const CsvFile *file, size_t row, size_t column);

/* Takes the value over, which is in the narrow form. A short row is made long enough. */
void csv_file_set(CsvFile *file, size_t row, size_t column, Text value);
/* The same from UTF-8, which it copies. */
void csv_file_set_words(CsvFile *file, size_t row, size_t column, const char *words);

void csv_file_write(const CsvFile *file, Text *out);
