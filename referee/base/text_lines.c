#include "base/text_lines.h"

#include <string.h>

#include "base/unicode.h"

static void take_line(void *context, const char *line, size_t length, bool is_too_long)
{
    TextLines *input = context;
    /* A NUL would hide the rest of the line from whoever reads it as a string. */
    for (const char *nul; (nul = memchr(line, '\0', length)); line = nul + 1) {
        text_add_bytes(&input->line, line, (size_t)(nul - line));
        utf8_add(&input->line, REPLACEMENT_CHARACTER);
        length -= (size_t)(nul + 1 - line);
    }
    text_add_bytes(&input->line, line, length);
    input->too_long = is_too_long;
    input->has_line = true;
}

/* False at the end of input. */
static bool read_more(TextLines *input)
{
    char buffer[4096];
    size_t count = input->read(input->source, buffer, sizeof buffer);
    text_truncate(&input->decoded, 0);
    input->next = 0;
    decoder_feed(&input->decoder, &input->decoded, buffer, count, count == 0);
    return count > 0;
}

bool text_lines_next(TextLines *input)
{
    input->splitter.limit = LONGEST_TEXT_LINE;
    input->has_line = false;
    text_truncate(&input->line, 0);
    for (bool has_more = true; has_more && !input->has_line;) {
        has_more = input->next < input->decoded.length || read_more(input);
        const char *start = text_string(&input->decoded) + input->next;
        size_t left = input->decoded.length - input->next;
        const char *newline = memchr(start, '\n', left);
        size_t length = newline ? (size_t)(newline + 1 - start) : left;
        line_splitter_feed(&input->splitter, start, length, take_line, input);
        input->next += length;
    }
    if (!input->has_line)
        line_splitter_finish(&input->splitter, take_line, input);
    return input->has_line;
}

void text_lines_free(TextLines *input)
{
    text_free(&input->line);
    text_free(&input->decoded);
    decoder_free(&input->decoder);
    line_splitter_free(&input->splitter);
}
