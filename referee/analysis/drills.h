/* The positions that `referee check` puts an engine in. */
#pragma once

#include "base/memory.h"
#include "rules/history.h"

/* The game's drills in turn: those for any game, with its own among them. NULL comes before the
 * first and after the last. */
const Drill *drill_after(const Game *game, const Drill *drill);

/* The same history every time. False when the game, with these options, has no such position. */
bool drill_find_start(const Drill *drill, const Game *game, const Options *options,
                      History *history);

typedef struct {
    const Drill *drill;
    History history;
    int seat; /* the engine's */
} DrillStart;

typedef LIST_OF(DrillStart) DrillStarts;

/* Of every drill that the game has a position for. It waits for a rules file. Free `items`. */
DrillStarts drill_find_starts(const Game *game, const Options *options);
