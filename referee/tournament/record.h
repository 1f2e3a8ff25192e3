/* The lines of games.jsonl, as they are written. docs/reference/folder.md has the fields. */
#pragma once

#include <time.h>

#include "match/match.h"
#include "tournament/identity.h"
#include "tournament/stages.h"

/* The machine that played a game. */
typedef struct {
    char name[256];
    bool lacks_schedstat; /* so sleep was found by looking */
} RecordHost;

/* Each adds one whole line. */
void record_write_game(Text *out, const GameIdentity *identity, int attempt, const Match *match,
                       time_t finished, const RecordHost *host);
/* With the game's `stage`, and not 0, the stages after that one go too. */
void record_write_void(Text *out, GameId id, int attempt, int stage, const char *why, time_t at);
void record_write_stage(Text *out, const Entries *entries, const Stages *before, const Stage *stage,
                        time_t at);
