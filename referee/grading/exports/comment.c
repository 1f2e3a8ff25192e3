#include "grading/exports/comment.h"

#include <stdlib.h>

#include "base/unicode.h"

static void add_character(char character, bool is_html, Text *out)
{
    if (character == '[' || character == ']')
        text_add_char(out, character == '[' ? '(' : ')');
    else if (is_html && character == '&')
        text_add(out, "&amp;");
    else if (is_html && (character == '<' || character == '>'))
        text_add(out, character == '<' ? "&lt;" : "&gt;");
    else
        text_add_char(out, character);
}

/* It is encoded first, since a stand-in for a character may itself be a bracket. */
static void add_ours(const CsvFile *file, const char *comment, bool is_html, Text *out)
{
    char *line = string_clean_line(comment);
    Text encoded = {0};
    encoding_add_encoded(&file->encoding, line, &encoded);
    text_add(out, COMMENT_START);
    for (size_t i = 0; i < encoded.length; i++)
        add_character(encoded.data[i], is_html, out);
    text_add_char(out, ']');
    text_free(&encoded);
    free(line);
}

/* If the instructor has cut off its end, then all of the cell is theirs. */
static const char *find_ours(const char *cell, const char *end, const char **after)
{
    for (const char *at = cell;
         (at = memmem(at, (size_t)(end - at), COMMENT_START, strlen(COMMENT_START))); at++) {
        const char *close = at + 1 + strcspn(at + 1, "[]");
        if (*close == ']') {
            *after = close + 1;
            return at;
        }
    }
    *after = end;
    return end;
}

void comment_put(CsvFile *file, size_t row, size_t column, const char *comment, bool is_html)
{
    const Text *old = csv_file_value(file, row, column);
    const char *start = text_string(old);
    const char *end = start + old->length;
    const char *after = NULL;
    const char *ours = find_ours(start, end, &after);
    bool has_comment = comment && *comment;
    if (!has_comment && ours == end)
        return;
    Text cell = {0};
    text_add_bytes(&cell, start, (size_t)(ours - start));
    if (ours == end && cell.length > 0)
        text_add_char(&cell, ' ');
    if (has_comment)
        add_ours(file, comment, is_html, &cell);
    else if (cell.length > 0 && ours[-1] == ' ')
        text_truncate(&cell, cell.length - 1);
    text_add_bytes(&cell, after, (size_t)(end - after));
    csv_file_set(file, row, column, cell);
}
