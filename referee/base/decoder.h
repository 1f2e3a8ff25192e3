/* The one way from bytes to text. It takes a file as an editor or a spreadsheet saved it (UTF-8 or
 * UTF-16, with or without a byte order mark, or Windows-1252; any line endings), and gives UTF-8
 * with plain newlines. */
#pragma once

#include "base/text.h"

/* For a whole file. */
void text_add_decoded(Text *text, const char *bytes, size_t length);

/* For a stream. All zeros is a new one. */
typedef struct {
    bool has_begun;
    const char *utf16; /* iconv's name for its byte order; NULL for any other text */
    Text rest;         /* a character that may be split between two pieces */
    bool after_carriage_return;
} Decoder;

/* Adds all whole characters. With `is_last` it adds the rest too. */
void decoder_feed(Decoder *decoder, Text *text, const char *bytes, size_t length, bool is_last);
void decoder_free(Decoder *decoder);

/* From an encoding that is known, by iconv's name. What is not valid in it is replaced. */
void text_add_converted(Text *text, const char *bytes, size_t length, const char *encoding);
/* iconv's name for the byte order of a file in UTF-16; NULL for any other. */
const char *find_utf16(const char *bytes, size_t length);
