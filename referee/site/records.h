/* Games as the public may see them. A record keeps only the members that are listed as public, so
 * one that a later release adds stays private until it is listed. */
#pragma once

#include "analysis/replayed_game.h"
#include "site/positions.h"
#include "site/site.h"

/* Adds the public form of a line that has just been logged. False when it is not JSON. */
bool public_new_record_write(const Site *site, const char *line, size_t length, Text *out);
/* The same for any game of the log. */
bool public_record_write(const Site *site, const Result *result, Text *out);

/* Reads a game, and makes its record public. Call replayed_game_free whether it fails or not. */
bool public_record_read(const Site *site, const Result *result, ReplayedGame *replay, Error *error);
/* Plays the moves of such a record through. */
bool public_record_play(const Site *site, ReplayedGame *replay, Error *error);
/* Does both. */
bool public_replay_read(const Site *site, const Result *result, ReplayedGame *replay, Error *error);

/* Takes out of an engine's note on a move what may not be shown. */
void note_make_public(const Site *site, cJSON *note);

/* Adds what the viewer draws, and cuts the record down to that. `analysis` may be NULL. */
void game_view_write(ReplayedGame *replay, const Analysis *analysis, PictureUse pictures,
                     Text *out);
