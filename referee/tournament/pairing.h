/* One game that is to be played. */
#pragma once

#include "tournament/identity.h"
#include "tournament/tournament.h"

/* A position of the exam has its one entry in both places, and as `round` its number from 1. */
typedef struct {
    GameId id;
    uint16_t entries[2]; /* places in the tournament's entries, in seat order */
    int32_t round : 24;
    int32_t stage : 8; /* from 1, where stages are drawn; otherwise 0 */
} Pairing;

typedef LIST_OF(Pairing) Schedule;

GameIdentity pairing_identity(const Tournament *tournament, const Pairing *pairing);

static inline bool pairing_is_exam(const Pairing *pairing)
{
    return pairing->entries[0] == pairing->entries[1];
}

static inline const Question *pairing_question(const Tournament *tournament, const Pairing *pairing)
{
    return &tournament->grading.exam.questions.items[pairing->round - 1];
}

/* 1 or 2; or 0 when the entry at that place is not in the game. */
static inline int pairing_seat(const Pairing *pairing, size_t place)
{
    return pairing->entries[0] == place ? 1 : pairing->entries[1] == place ? 2 : 0;
}

/* "2/8". */
bool shard_parse(const char *text, Shard *shard, Error *error);

static inline bool shard_has(Shard shard, GameId id)
{
    return shard.count <= 1 || id % (uint64_t)shard.count == (uint64_t)shard.number - 1;
}
