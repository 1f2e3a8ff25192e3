/* What the commands that work on a stored tournament have in common. */
#pragma once

#include "analysis/replayed_game.h"
#include "store/folder.h"

/* "referee resume 'my results'", cleaned, for the user to type next. Free it. */
char *stored_command(const Folder *folder, const char *command);

/* The place among the entries of the one that --player names. */
bool stored_find_player(const Folder *folder, const char *name, size_t *place, Error *error);

/* 1 or 2; or 0 when the entry at that place is not in the game. */
int stored_seat_of(const Pairing *pairing, size_t place);

/* False for a game of a replaced or dropped entry, or of a round that is no longer played. */
bool stored_is_scheduled(const Folder *folder, GameId id);

/* The --why of the void that names this attempt, or NULL. It reads the whole log. Free it. */
char *stored_void_reason(const Folder *folder, GameId id, int attempt);

/* Adds the result's line to `line`, and parses it. Call replayed_game_free whether it fails or not.
 */
bool stored_read_replay(const Folder *folder, const Result *result, Text *line,
                        ReplayedGame *replay, Error *error);
