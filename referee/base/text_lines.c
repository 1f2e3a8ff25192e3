#include "base/text_lines.h"

#include <string.h>

#include "base/unicode.h"

enum { END_OF_INPUT = -1 };

static bool refill(TextLines *input)
{
    input->next = 0;
    input->end = input->read(input->source, input->buffer, sizeof input->buffer);
    return input->end > 0;
}

static bool skip_mark(TextLines *input, const char *mark)
{
    size_t length = strlen(mark);
    bool found = input->end >= length && memcmp(input->buffer, mark, length) == 0;
    if (found)
        input->next = length;
    return found;
}

/* Without a byte order mark, UTF-16 shows by the zero in every second byte. */
static Encoding detect_encoding(TextLines *input)
{
    const unsigned char *bytes = input->buffer;
    bool has_two_units = input->end >= 4;
    if (skip_mark(input, "\xFF\xFE") || (has_two_units && bytes[0] && !bytes[1] && !bytes[3]))
        return ENCODING_UTF16_LE;
    if (skip_mark(input, "\xFE\xFF") || (has_two_units && !bytes[0] && bytes[1] && !bytes[2]))
        return ENCODING_UTF16_BE;
    skip_mark(input, "\xEF\xBB\xBF");
    return ENCODING_BYTES;
}

static int next_byte(TextLines *input)
{
    return input->next < input->end || refill(input) ? input->buffer[input->next++] : END_OF_INPUT;
}

/* A byte, or 16 bits of UTF-16. */
static int next_unit(TextLines *input)
{
    int first = next_byte(input);
    if (first == END_OF_INPUT || input->encoding == ENCODING_BYTES)
        return first;
    int second = next_byte(input);
    if (second == END_OF_INPUT)
        return REPLACEMENT_CHARACTER;
    return input->encoding == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

static void add_unit(TextLines *input, int unit)
{
    bool is_surrogate = unit >= 0xD800 && unit <= 0xDFFF;
    if (input->line.length >= LONGEST_TEXT_LINE)
        input->too_long = true;
    else if (unit == 0 || is_surrogate)
        utf8_add(&input->line, REPLACEMENT_CHARACTER);
    else if (input->encoding == ENCODING_BYTES)
        text_add_char(&input->line, (char)unit);
    else
        utf8_add(&input->line, (uint32_t)unit);
}

static void decode_unless_ascii(Text *line)
{
    size_t ascii = 0;
    while (ascii < line->length && (unsigned char)line->data[ascii] < 0x80)
        ascii++;
    if (ascii == line->length)
        return;
    Text decoded = {0};
    text_add_decoded(&decoded, line->data, line->length);
    text_free(line);
    *line = decoded;
}

bool text_lines_next(TextLines *input)
{
    if (input->encoding == ENCODING_UNSEEN) {
        if (!refill(input))
            return false;
        input->encoding = detect_encoding(input);
    }
    text_truncate(&input->line, 0);
    input->too_long = false;

    int unit = next_unit(input);
    if (unit == '\n' && input->after_carriage_return)
        unit = next_unit(input);
    if (unit == END_OF_INPUT)
        return false;
    for (; unit != END_OF_INPUT && unit != '\n' && unit != '\r'; unit = next_unit(input))
        add_unit(input, unit);
    input->after_carriage_return = unit == '\r';
    decode_unless_ascii(&input->line);
    return true;
}

void text_lines_free(TextLines *input)
{
    text_free(&input->line);
}
