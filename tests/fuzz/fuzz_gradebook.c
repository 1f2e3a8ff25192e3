/* A heading for --column, a comment and an export, with form feeds between them. With no marks the
 * file comes back as it was. With marks, at most two columns change, neither of which says who a
 * student is, and giving the same marks again changes nothing. */
#include "fuzz.h"
#include "grading/exports/export.h"
#include "grading/gradebook.h"

enum { COLUMN, COMMENT, EXPORT, PARTS };

static const Entries no_entries;

static bool is_same(const Text *a, const Text *b)
{
    return a->length == b->length && memcmp(text_string(a), text_string(b), a->length) == 0;
}

static Gradebook *open_export(const Text *bytes, const char *column)
{
    Error error = {0};
    Gradebook *gradebook =
        gradebook_open(text_string(bytes), bytes->length, column, &no_entries, &error);
    MUST(gradebook || (says_why(&error) && is_harmless_line(error.message)));
    return gradebook;
}

static Export read_export(const Text *bytes)
{
    Export export;
    Error error;
    MUST(export_read(text_string(bytes), bytes->length, &no_entries, &export, &error));
    return export;
}

static Text fill(Gradebook *gradebook, const Roster *roster, const char *comment)
{
    for (size_t i = 0; i < roster->people.count; i++)
        gradebook_put(gradebook, &(Mark){&roster->people.items[i].student, 2, 3, comment, false});
    Text out = {0};
    gradebook_write(gradebook, &out);
    return out;
}

static void check_changes(const Export *before, const CsvFile *after)
{
    MUST(before->file.rows.count == after->rows.count);
    Index changed = {0};
    for (size_t row = 0; row < after->rows.count; row++) {
        MUST(after->rows.items[row].count >= before->file.rows.items[row].count);
        for (size_t column = 0; column < after->rows.items[row].count; column++) {
            if (is_same(csv_file_value(&before->file, row, column),
                        csv_file_value(after, row, column)))
                continue;
            MUST(!export_tells_who(before, column));
            MUST(row > before->header_row || column == before->width);
            index_set(&changed, column, 0);
        }
    }
    MUST(changed.count <= 2);
    index_free(&changed);
}

static void check_filled(Gradebook *gradebook, const Text *parts)
{
    Export before = read_export(&parts[EXPORT]);
    Text filled = fill(gradebook, &before.roster, parts[COMMENT].data);
    CsvFile after;
    Error error;
    MUST(csv_file_read(filled.data, filled.length, before.file.delimiter, &after, &error));
    check_changes(&before, &after);
    Text again = fill(gradebook, &before.roster, parts[COMMENT].data);
    MUST(is_same(&filled, &again));
    text_free(&again);
    csv_file_free(&after);
    text_free(&filled);
    export_free(&before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text parts[PARTS] = {0};
    for (size_t i = 0, part = 0; i < size; i++)
        if (data[i] == '\f' && part + 1 < PARTS)
            part++;
        else
            text_add_char(&parts[part], (char)data[i]);
    Gradebook *gradebook = open_export(&parts[EXPORT], parts[COLUMN].data);
    if (gradebook) {
        Text untouched = {0};
        gradebook_write(gradebook, &untouched);
        MUST(gradebook_adds_column(gradebook) || is_same(&untouched, &parts[EXPORT]));
        text_free(&untouched);
        check_filled(gradebook, parts);
        gradebook_close(gradebook);
    }
    for (int part = 0; part < PARTS; part++)
        text_free(&parts[part]);
    return 0;
}
