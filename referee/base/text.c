#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void text_grow(Text *text, size_t extra)
{
    size_t needed = text->length + extra + 1;
    text->capacity = needed + needed / 2 + 32;
    text->data = reallocate(text->data, text->capacity, 1);
}

void text_add_repeated(Text *text, char character, int count)
{
    if (count > 0)
        memset(text_extend(text, (size_t)count), character, (size_t)count);
}

/* Every turn holds dozens of numbers, and printf would be most of its cost. */
void text_add_int(Text *text, int64_t number)
{
    if (number >= 0 && number <= 9) {
        text_add_char(text, (char)('0' + number));
        return;
    }
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        text_add_char(text, '-');
    text_add_bytes(text, digits + start, sizeof digits - start);
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0)
        return;
    va_start(arguments, format);
    vsnprintf(text_extend(text, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void text_add_shell_word(Text *text, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./@:,=";
    if (*word && word[strspn(word, plain)] == '\0') {
        text_add(text, word);
        return;
    }
    text_add_char(text, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            text_add(text, "'\\''");
        else
            text_add_char(text, *word);
    }
    text_add_char(text, '\'');
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

void text_truncate(Text *text, size_t length)
{
    if (length < text->length) {
        text->length = length;
        text->data[length] = '\0';
    }
}

void text_drop_front(Text *text, size_t length)
{
    size_t kept = length < text->length ? text->length - length : 0;
    if (kept > 0)
        memmove(text->data, text->data + length, kept);
    text_truncate(text, kept);
}

char *text_take(Text *text)
{
    char *string = text->data ? text->data : string_copy("");
    *text = (Text){0};
    return string;
}

void text_free(Text *text)
{
    free(text->data);
    *text = (Text){0};
}
