/* A growing string. All zeros is an empty one. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/error.h"

typedef struct {
    char *data; /* NULL until something is added, then NUL-terminated */
    size_t length, capacity;
} Text;

void text_grow(Text *text, size_t extra);

/* Lengthens the text, and returns where the new bytes go. This and the next three are inline
 * because every turn is written with them, a few bytes at a time. */
static inline char *text_extend(Text *text, size_t extra)
{
    if (!text->data || text->length + extra >= text->capacity)
        text_grow(text, extra);
    char *end = text->data + text->length;
    text->length += extra;
    end[extra] = '\0';
    return end;
}

static inline void text_add_bytes(Text *text, const void *bytes, size_t length)
{
    if (length > 0)
        memcpy(text_extend(text, length), bytes, length);
}

static inline void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

static inline void text_add_char(Text *text, char character)
{
    *text_extend(text, 1) = character;
}

void text_add_repeated(Text *text, char character, int count);
void text_add_int(Text *text, int64_t number);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
/* Adds a word so that a shell reads it back unchanged, for commands that we suggest. */
void text_add_shell_word(Text *text, const char *word);

/* Never NULL. */
const char *text_string(const Text *text);

/* Keeps the first `length` bytes, and the memory. */
void text_truncate(Text *text, size_t length);
void text_drop_front(Text *text, size_t length);

/* Hands the string to the caller, and leaves the text empty. */
char *text_take(Text *text);
void text_free(Text *text);
