/* What a file's name tells. Paths here are relative, with `/` between their parts. */
#pragma once

#include "base/memory.h"

/* Whether `word` is among the space-separated `words`, in any case. */
bool word_is_among(const char *word, const char *words);

/* What follows the last dot of the last part; "" when there is none. */
const char *file_name_extension(const char *path);
/* The last part without its extension, `.tar.gz` being one. */
char *file_name_stem(const char *path);
int file_name_depth(const char *path);

/* What systems, editors and version control leave about, or anything beneath that. */
bool file_name_is_ignored(const char *path);
/* A report, a picture or a spreadsheet. */
bool file_name_is_document(const char *path);
bool file_name_is_archive(const char *path);

/* "python", "lisp", "java", "javascript", "c", "c++", "shell", or NULL. */
const char *file_name_language(const char *path);

/* Without `.`, `..` and empty parts. NULL when it is absolute or climbs above its start. */
char *file_name_normalize(const char *path);
