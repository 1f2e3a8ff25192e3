/* Whether a line of games.jsonl is true to the rules and to its tournament. */
#pragma once

#include "tournament/tournament.h"

typedef enum { VERIFIED_GAME, VERIFIED_OTHER, VERIFIED_BAD } Verified;

/* Takes the line without its newline. For VERIFIED_BAD the error says what is wrong. */
Verified verify_line(const Tournament *tournament, const char *bytes, size_t length, Error *error);
