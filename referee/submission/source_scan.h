/* What a source file's text tells, without a compiler. */
#pragma once

#include "base/memory.h"

/* Whether `word` stands in the text with no letter, digit or underscore touching it. */
bool source_has_word(const char *text, const char *word);

/* The interpreter's name on a `#!` line, through any `env`; NULL without such a line. */
char *source_interpreter(const char *text);

/* The same for any of several words, with spaces between them. */
bool source_has_any_word(const char *text, const char *words);

/* Whether running the file would do more than define things. */
bool source_has_entry_point(const char *text, const char *language);

/* Whether a line of it imports, loads or includes the file at `path`. */
bool source_loads(const char *text, const char *path);

/* Whether a line of Python starts with `from .`. */
bool source_imports_relatively(const char *text);

typedef struct {
    char *package;      /* "" without one */
    char *public_class; /* these two may be NULL */
    char *main_class;
    bool is_compact; /* its `main` is outside any class, as Java 25 allows */
} JavaOutline;

JavaOutline java_outline(const char *text);
void java_outline_free(JavaOutline *outline);
