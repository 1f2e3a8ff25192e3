/* Allocation that cannot fail: out of memory ends the program, and a tournament can be resumed. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The memory is zeroed. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

/* A copy of NULL is NULL. */
char *string_copy(const char *string);
char *string_copy_part(const char *string, size_t length) __attribute__((returns_nonnull));
char *string_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));

char *string_format_list(const char *format, va_list arguments) __attribute__((returns_nonnull));
/* Frees what `slot` holds, and stores a copy of `string` there. */
void string_replace(char **slot, const char *string);

/* NULL equals only NULL. */
bool string_equal(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);

/* A growing array. All zeros is an empty one. */
#define LIST_OF(Type)                                                                              \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Adds an item at the end. That may move the others. */
#define LIST_ADD(list, ...)                                                                        \
    do {                                                                                           \
        (list)->items = list_with_room((list)->items, (list)->count, &(list)->capacity,            \
                                       sizeof(__typeof__(*(list)->items)));                        \
        (list)->items[(list)->count] = (__VA_ARGS__);                                              \
        (list)->count++;                                                                           \
    } while (0)

#define LIST_SORT(list, compare)                                                                   \
    list_sort((list)->items, (list)->count, sizeof(__typeof__(*(list)->items)), compare)

void list_sort(void *items, size_t count, size_t item_size,
               int (*compare)(const void *, const void *));
void *list_with_room(void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/* A list of strings that belong to someone else. */
typedef LIST_OF(const char *) Words;

bool words_contain(const Words *words, const char *word);

/* A list that owns its strings. A NULL follows the last, so `items` can serve as an argv. */
typedef LIST_OF(char *) Strings;

void strings_add(Strings *strings, const char *string);
void strings_add_all(Strings *strings, const Strings *more);
void strings_add_owned(Strings *strings, char *string);
bool strings_contain(const Strings *strings, const char *string);
bool strings_equal(const Strings *a, const Strings *b);
void strings_sort(Strings *strings);
void strings_free(Strings *strings);
