/* A game's id and its engines' seeds. Stored folders depend on both: see docs/reference/folder.md.
 */
#pragma once

#include "match/settings.h"

typedef uint64_t GameId;

/* What stands in the empty seat of an exam's position. No entry has that fingerprint. */
#define EXAM_NAME "(exam)"
#define EXAM_FINGERPRINT "exam"

typedef struct {
    const Settings *settings;
    const char *names[2]; /* in seat order */
    const char *fingerprints[2];
    int round;
    const char *opening; /* as history_write has it */
    bool is_for_grades;  /* so every entry gets the same seeds, and the same luck */
    int exam_seat;       /* the only one that plays, for one move; 0 in a whole game */
    int stage;           /* from 1, where stages are drawn; otherwise 0 */
} GameIdentity;

GameId identity_id(const GameIdentity *identity);
int32_t identity_seed(const GameIdentity *identity, int seat);

/* 16 hex digits. */
Label game_id_label(GameId id);
bool game_id_parse(const char *text, GameId *id);
