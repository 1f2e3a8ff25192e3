/* What a file's name tells. Paths here are relative, with `/` between their parts. */
#pragma once

#include "base/words.h"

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

/* Source in a language that only a Makefile or a script can build. */
bool file_name_is_other_source(const char *path);

/* The name of its language, or NULL. */
const char *file_name_language(const char *path);

/* Without `.`, `..` and empty parts. NULL when it is absolute or climbs above its start. */
char *file_name_normalize(const char *path);

/* Shortens a folder, "" or "a/b/", until it holds the path. */
void folder_widen_to(char *folder, const char *path);

/* "../../" for "a/b/". */
char *folder_way_up(const char *folder);
