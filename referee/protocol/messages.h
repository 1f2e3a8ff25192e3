/* What the referee says to an engine. Each function adds one line; protocol.md has the fields. */
#pragma once

#include "base/units.h"
#include "rules/history.h"

enum { PROTOCOL_VERSION = 1 };

/* For our engines. Anyone on the machine could read a --seed on their command line. */
#define EXAM_SEED_VARIABLE "REFEREE_EXAM_SEED"

typedef struct {
    Nanos limit; /* for this move */
    bool has_bank;
    Nanos bank; /* what is left of it */
} TurnTime;

typedef struct {
    const Game *game;
    Options options;
    int player;
    int32_t seed;
    TurnTime time; /* of the first move */
    Nanos increment, startup;
    int64_t memory;
} StartMessage;

void message_start(Text *out, const StartMessage *start);
void message_turn(Text *out, const History *history, const MoveList *legal, TurnTime time);
void message_end(Text *out, const History *history, const char *result, const char *reason);
