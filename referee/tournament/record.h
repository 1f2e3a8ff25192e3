/* The lines of games.jsonl, as they are written. docs/folder.md has the fields. */
#pragma once

#include <time.h>

#include "core/identity.h"
#include "core/match.h"

/* Each adds one whole line. */
void record_write_game(Text *out, const GameIdentity *identity, int attempt, const Match *match,
                       time_t finished, const char *host);
void record_write_void(Text *out, GameId id, int attempt, const char *why, time_t at);
