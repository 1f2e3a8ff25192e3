/* Where an entry stands. */
#pragma once

#include "tournament/stages.h"

typedef struct {
    int rank;      /* equals share one; 0 for an --against opponent, which does not compete */
    double points; /* with those for byes */
    double tiebreak;
    int byes;
    int seed;         /* from 1, in a field that is drawn; otherwise 0 */
    bool is_left_out; /* of that field, since it could not start */
} Placing;

/* Sets what the draw alone tells: `seed`, `byes` and `is_left_out`. */
void placings_set_seeds(const Entries *entries, const Stages *stages, Placing placings[]);

/* By points and then tie-break: negative when `a` stands above `b`. */
int placings_compare(const Placing *a, const Placing *b);
/* Sets each rank by that order. */
void placings_rank(const Entries *entries, Placing placings[]);
