/* UTF-8, and making text from outside harmless. */
#pragma once

#include "base/text.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

/* Reads the character at `*cursor`, which is before `end`, and steps past it. A byte that is not
 * valid UTF-8 reads as REPLACEMENT_CHARACTER. */
uint32_t utf8_next(const char **cursor, const char *end);
void utf8_add(Text *text, uint32_t character);
bool utf8_is_valid(const char *bytes, size_t length);

/* The length of the byte order mark that the bytes start with, or 0. */
size_t utf8_mark_length(const char *bytes, size_t length);

/* How many terminal columns a clean string takes. */
int utf8_width(const char *string);

/* The length of the longest start of `bytes`, up to `limit`, that splits no character. */
size_t utf8_fit(const char *bytes, size_t length, size_t limit);

/* Adds valid UTF-8 that cannot steer a terminal. Newlines and tabs stay and carriage returns go;
 * invalid bytes, other controls and direction overrides become REPLACEMENT_CHARACTER. */
void text_add_clean(Text *text, const char *bytes, size_t length);

/* The same on one line: newlines and tabs become spaces. */
void text_add_clean_line(Text *text, const char *bytes, size_t length);
/* The same, as a new string. */
char *string_clean_line(const char *string);
