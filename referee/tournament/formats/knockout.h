/* The loser of each tie drops out. */
#pragma once

#include "tournament/formats/format.h"

/* How many more pairs of games a level tie may get. Stored folders have an opening for each. */
enum { FURTHER_PAIRS = 4 };

/* Where that seed, from 1, plays in that stage, from 1: counted from the top of the bracket. The
 * winners of slots 2k and 2k + 1 meet in slot k. Stage 0 has a slot for each entry and each bye. */
int knockout_slot(size_t field, int seed, int stage);

typedef struct {
    bool is_decided;
    bool is_by_seed; /* still level after all further games */
    uint16_t winner, loser;
} Tie;

/* Of a pair of that stage, from 1. */
Tie knockout_tie(const Tournament *tournament, const Stages *stages, const Scores *scores,
                 int stage, Pair pair);
