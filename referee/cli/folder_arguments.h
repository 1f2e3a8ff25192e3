/* What the commands that work on a stored tournament have in common. */
#pragma once

#include "store/folder.h"

/* "referee resume 'my results'", cleaned, for the user to type next. Free it. */
char *folder_command(const Folder *folder, const char *command);

/* The place among the entries of the one that --player names. */
bool folder_find_player(const Folder *folder, const char *name, size_t *place, Error *error);
