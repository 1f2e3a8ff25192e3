/* From a game's name, or a rules file, to its Game. One that is opened lasts as long as we do, and
 * the same rules always give the same pointer. These block, and are for the main thread. */
#pragma once

#include "rules/game.h"

/* Whether a GAME on the command line is the path of a rules file. */
bool names_rules_file(const char *word);

/* Each is NULL on failure. `word` is a GAME: "link4", "othello" or "course/isolation.py". */
const Game *game_open(const char *word, Error *error);
/* The same, but link4 and croquet too are played by their rules files. */
const Game *game_open_rules(const char *word, Error *error);
/* A folder's copy, which must have that hash. */
const Game *game_open_copy(const char *name, const char *path, const char *hash, Error *error);

/* Adds the text of its rules file, and runs none of it. */
bool game_read_source(const char *word, Text *source, Error *error);
/* Of a GAME that has one. Free it. */
char *game_read_name(const char *word);
/* Whether it is one of ours, unchanged. */
bool game_is_shipped(const Game *game);
