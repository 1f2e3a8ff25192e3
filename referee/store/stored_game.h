/* Looking up one game in a folder. */
#pragma once

#include "analysis/replayed_game.h"
#include "store/folder.h"

/* The position of the exam that has this id; NULL for a game, or if the exam has it no more. */
const Question *stored_game_question(const Folder *folder, GameId id);
/* 0 unless it is in a drawn stage. */
int stored_game_stage(const Folder *folder, GameId id);
/* False for a game of a replaced or dropped entry, or of a round that is no longer played. */
bool stored_game_is_scheduled(const Folder *folder, GameId id);

/* The --why of the void that names this attempt, or NULL. It reads the whole log. Free it. */
char *stored_game_void_reason(const Folder *folder, GameId id, int attempt);

/* Call replayed_game_free whether it fails or not. */
bool stored_game_read(const Folder *folder, const Result *result, ReplayedGame *replay,
                      Error *error);
/* The same, and plays its moves through. */
bool stored_game_play(const Folder *folder, const Result *result, ReplayedGame *replay,
                      Error *error);
