#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("Out of memory. Free some, then run the same command again.\n", stderr);
        exit(STATUS_HOST);
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size)
{
    return checked(reallocarray(memory, count ? count : 1, size));
}

char *string_copy(const char *string)
{
    return string ? checked(strdup(string)) : NULL;
}

char *string_copy_part(const char *string, size_t length)
{
    return checked(strndup(string, length));
}

char *string_format_list(const char *format, va_list arguments)
{
    char *string = NULL;
    return checked(vasprintf(&string, format, arguments) < 0 ? NULL : string);
}

char *string_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = string_format_list(format, arguments);
    va_end(arguments);
    return string;
}

void string_replace(char **slot, const char *string)
{
    char *copy = string_copy(string);
    free(*slot);
    *slot = copy;
}

bool string_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool string_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

void *list_with_room(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (items && count < *capacity)
        return items;
    *capacity = count < 8 ? 8 : count * 2;
    return reallocate(items, *capacity, item_size);
}

void list_sort(void *items, size_t count, size_t item_size,
               int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}

void strings_add(Strings *strings, const char *string)
{
    strings_add_owned(strings, string_copy(string));
}

void strings_add_owned(Strings *strings, char *string)
{
    LIST_ADD(strings, string);
    LIST_ADD(strings, NULL);
    strings->count--;
}

void strings_add_all(Strings *strings, const Strings *more)
{
    for (size_t i = 0; i < more->count; i++)
        strings_add(strings, more->items[i]);
}

bool strings_contain(const Strings *strings, const char *string)
{
    for (size_t i = 0; i < strings->count; i++)
        if (string_equal(strings->items[i], string))
            return true;
    return false;
}

bool strings_equal(const Strings *a, const Strings *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (!string_equal(a->items[i], b->items[i]))
            return false;
    return a->count == b->count;
}

bool words_contain(const Words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (string_equal(words->items[i], word))
            return true;
    return false;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(Strings *strings)
{
    LIST_SORT(strings, compare_strings);
}

void strings_free(Strings *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (Strings){0};
}
