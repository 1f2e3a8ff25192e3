/* The pieces of a command line. */
#pragma once

#include "base/units.h"
#include "builder/toolchain.h"

#define ADD_WORDS(strings, ...) add_words(strings, (const char *const[]){__VA_ARGS__, NULL})
void add_words(Strings *strings, const char *const *words);

/* A file's name must not be read as an option. */
void add_file(Strings *argv, const char *path);

/* An interpreter, with the flags that keep it within the memory. */
void add_runtime(Strings *argv, const Tool **tools, ToolKind kind, int64_t memory);
