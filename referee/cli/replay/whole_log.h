/* The forms of `referee replay` that go through all the games. */
#pragma once

#include "store/folder.h"

/* Prints the games that count, in log order. `player` may be NULL. */
bool whole_log_list(const Folder *folder, const char *player, Error *error);

/* Prints each bad line. If there is one, it fails with STATUS_NO. */
bool whole_log_verify(const Folder *folder, Error *error);
