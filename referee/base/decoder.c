#include "base/decoder.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <sys/param.h>

#include "base/unicode.h"

void text_add_converted(Text *text, const char *bytes, size_t length, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        text_add_clean(text, bytes, length);
        return;
    }
    char *input = (char *)bytes;
    while (length > 0) {
        char chunk[4096];
        char *output = chunk;
        size_t room = sizeof chunk;
        bool stuck =
            iconv(converter, &input, &length, &output, &room) == SIZE_MAX && errno != E2BIG;
        text_add_bytes(text, chunk, sizeof chunk - room);
        if (stuck) {
            size_t unit = strncmp(encoding, "UTF-16", 6) == 0 && length >= 2 ? 2 : 1;
            utf8_add(text, REPLACEMENT_CHARACTER);
            input += unit;
            length -= unit;
        }
    }
    iconv_close(converter);
}

/* Without a mark, UTF-16 shows by a zero byte in its first character. Detection libraries miss
 * that, and misjudge short files. */
const char *find_utf16(const char *bytes, size_t length)
{
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])))
        return "UTF-16LE";
    if (length >= 2 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1])))
        return "UTF-16BE";
    return NULL;
}

/* Leaves out a last character that the next piece may complete. */
static size_t whole_length(const Decoder *decoder)
{
    const char *bytes = decoder->rest.data;
    size_t length = decoder->rest.length;
    if (!decoder->utf16)
        return (unsigned char)bytes[length - 1] < 0x80 ? length
                                                       : utf8_fit(bytes, length, length - 1);
    length -= length % 2;
    size_t high_byte = strcmp(decoder->utf16, "UTF-16LE") == 0;
    bool starts_pair = length > 0 && (bytes[length - 2 + high_byte] & 0xFC) == 0xD8;
    return starts_pair ? length - 2 : length;
}

static void add_with_plain_newlines(Decoder *decoder, Text *text, const char *utf8, size_t length)
{
    for (size_t i = utf8_mark_length(utf8, length); i < length; i++) {
        if (utf8[i] == '\r')
            text_add_char(text, '\n');
        else if (utf8[i] != '\n' || !decoder->after_carriage_return)
            text_add_char(text, utf8[i]);
        decoder->after_carriage_return = utf8[i] == '\r';
    }
}

static void add_piece(Decoder *decoder, Text *text, const char *bytes, size_t length)
{
    if (!decoder->utf16 && utf8_is_valid(bytes, length)) {
        add_with_plain_newlines(decoder, text, bytes, length);
        return;
    }
    size_t mark = decoder->utf16 ? 0 : utf8_mark_length(bytes, length);
    Text utf8 = {0};
    text_add_converted(&utf8, bytes + mark, length - mark,
                       decoder->utf16 ? decoder->utf16 : "WINDOWS-1252");
    add_with_plain_newlines(decoder, text, text_string(&utf8), utf8.length);
    text_free(&utf8);
}

void text_add_decoded(Text *text, const char *bytes, size_t length)
{
    if (length > 0)
        add_piece(&(Decoder){.utf16 = find_utf16(bytes, length)}, text, bytes, length);
}

void decoder_feed(Decoder *decoder, Text *text, const char *bytes, size_t length, bool is_last)
{
    Text *rest = &decoder->rest;
    text_add_bytes(rest, bytes, length);
    if (rest->length == 0)
        return;
    if (!decoder->has_begun)
        decoder->utf16 = find_utf16(rest->data, rest->length);
    decoder->has_begun = true;

    /* A line at a time, so that a bad byte cannot harm the lines that happen to come with it. */
    size_t whole = is_last ? rest->length : whole_length(decoder);
    for (size_t start = 0, end = 0; start < whole; start = end) {
        end = decoder->utf16 ? whole : MIN(whole, start + strcspn(rest->data + start, "\r\n") + 1);
        add_piece(decoder, text, rest->data + start, end - start);
    }
    text_drop_front(rest, whole);
}

void decoder_free(Decoder *decoder)
{
    text_free(&decoder->rest);
}
