/* Lists that are written as one string, with spaces between the words. Case does not matter. */
#pragma once

#include "base/memory.h"

bool word_is_among(const char *word, const char *words);
bool part_is_among(const char *part, size_t length, const char *words);
Strings words_split(const char *words);
char *strings_join(const Strings *strings, const char *between);
