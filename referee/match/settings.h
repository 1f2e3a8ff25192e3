/* The conditions of play. Games under other settings belong to another tournament. */
#pragma once

#include "base/units.h"
#include "rules/game.h"

typedef struct {
    const Game *game;
    Options options;
    Nanos time;    /* for one move */
    Nanos margin;  /* grace on top of it, which the engine is not told */
    Nanos startup; /* for answering `start` */
    int64_t memory;
    int64_t seed;
    bool sandbox;
    bool reuse;
} Settings;

#define MAX_SEED (((int64_t)1 << 53) - 1) /* JSON holds no larger integer exactly */

Settings settings_preset(const Game *game);
bool settings_check(const Settings *settings, Error *error);

/* Adds the first difference, as "--time 1s, not 2s". False when there is none. */
bool settings_differ(const Settings *stored, const Settings *wanted, Text *difference);
