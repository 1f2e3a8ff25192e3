/* Who meets whom, stage by stage. An entry is named by its place in the tournament's entries. */
#pragma once

#include "tournament/entry.h"

typedef LIST_OF(uint16_t) EntryPlaces;

typedef struct {
    uint16_t entries[2]; /* in a drawn stage, the better placed is first */
} Pair;

typedef struct {
    LIST_OF(Pair) pairs;
    EntryPlaces byes;
} Stage;

/* Those that are in the log. A round robin has none: its one stage follows from the entries. */
typedef struct {
    EntryPlaces seeding; /* the field, the best first */
    LIST_OF(Stage) drawn;
} Stages;

void stage_add_pair(Stage *stage, size_t first, size_t second);
void stage_free(Stage *stage);

/* From here on, no entry joins, leaves or changes. */
static inline bool stages_have_begun(const Stages *stages)
{
    return stages->drawn.count > 0;
}

/* For each entry its seed, from 1; or 0 if it is not in the field. Free it. */
int *stages_seeds(const Stages *stages, const Entries *entries);
/* Whether there is a field, and the entry at that place is not in it. */
bool stages_leave_out(const Stages *stages, size_t place);
/* All such entries. Free `items`. */
EntryPlaces stages_left_out(const Stages *stages, const Entries *entries);
/* A copy for another order of the entries: the one at place `i` has gone to `places[i]`. */
Stages stages_reordered(const Stages *stages, const size_t *places);
void stages_free(Stages *stages);
