/* Paths and whole files. An error names the path. */
#pragma once

#include "base/text.h"

char *path_join(const char *directory, const char *name);
/* What follows the last slash. */
const char *path_name(const char *path);
/* What comes before that, with its slash: "" or "code/". */
char *path_folder(const char *path);
bool path_exists(const char *path);
bool path_exists_in(const char *folder, const char *name);
bool path_is_directory(const char *path);
/* Whether `path` is `directory` or beneath it. Both are absolute, with no links or dots. */
bool path_is_within(const char *path, const char *directory);

/* The same for any paths that exist. `inner` may be NULL. */
bool path_holds(const char *outer, const char *inner);

/* For a file that the user named: being unreadable or over `limit` bytes is bad usage. */
bool file_read(const char *path, size_t limit, Text *contents, Error *error);
bool file_write(const char *path, const char *bytes, size_t length, Error *error);
/* Adds to the end, in one write if it can, and makes the file if need be. Follows no link. */
bool file_append(const char *path, const char *bytes, size_t length, Error *error);
/* After a crash or a power cut the file is whole: the old one or the new. */
bool file_replace(const char *path, const char *bytes, size_t length, Error *error);
/* The same, for a file that no other user may read. */
bool file_replace_private(const char *path, const char *bytes, size_t length, Error *error);
/* A new name survives a power cut only once its folder is on the disk too. */
void path_sync_name(const char *path);
/* False, with errno set, unless all was written. */
bool write_fully(int descriptor, const char *bytes, size_t length);

/* Makes its parents too. */
bool directory_make(const char *path, Error *error);
/* $TMPDIR, or else /tmp. */
const char *temporary_directory(void);
/* A new private folder there; NULL on failure. */
char *directory_make_temporary(Error *error);
/* Follows no link. */
bool tree_remove(const char *path);

/* The folder that the running program really is in. Our other programs are beside it. */
const char *programs_directory(void);
/* Our own engine for a game, which is among them. */
char *game_engine_path(const char *game_name);
