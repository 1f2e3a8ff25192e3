/* What the referee says to an engine. Each function adds one line; protocol.md has the fields. */
#pragma once

#include "base/units.h"
#include "rules/history.h"

enum { PROTOCOL_VERSION = 1 };

/* For our engines. Anyone on the machine could read a --seed on their command line. */
#define EXAM_SEED_VARIABLE "REFEREE_EXAM_SEED"

typedef struct {
    const Game *game;
    Options options;
    int player;
    int32_t seed;
    Nanos time, startup;
    int64_t memory;
} StartMessage;

void message_start(Text *out, const StartMessage *start);
void message_turn(Text *out, const History *history, const MoveList *legal, Nanos time);
void message_end(Text *out, const History *history, const char *result, const char *reason);
