/* A game's id and its engines' seeds. Stored folders depend on both: see docs/reference/folder.md.
 */
#pragma once

#include "match/settings.h"

typedef uint64_t GameId;

typedef struct {
    const Settings *settings;
    const char *names[2]; /* in seat order */
    const char *fingerprints[2];
    int round;
    const char *opening; /* as history_write has it */
} GameIdentity;

GameId identity_id(const GameIdentity *identity);
int32_t identity_seed(const GameIdentity *identity, int seat);

/* 16 hex digits. */
Label game_id_label(GameId id);
bool game_id_parse(const char *text, GameId *id);
