/* What the commands that work on a stored tournament have in common. */
#pragma once

#include "core/replay.h"
#include "io/folder.h"

/* "referee resume 'my results'", cleaned, for the user to type next. Free it. */
char *stored_command(const Folder *folder, const char *command);

/* The place in the field of the entry that --player names. */
bool stored_find_player(const Folder *folder, const char *name, size_t *place, Error *error);

/* 1 or 2; or 0 when the entry at that place is not in the game. */
int stored_seat_of(const Pairing *pairing, size_t place);

/* Adds the result's line to `line`, and parses it. Call replay_free whether it fails or not. */
bool stored_read_replay(const Folder *folder, const Result *result, Text *line, Replay *replay,
                        Error *error);
