#include "tournament/formats/placing.h"

#include <stdlib.h>

void placings_set_seeds(const Entries *entries, const Stages *stages, Placing placings[])
{
    int *seeds = stages_seeds(stages, entries);
    for (size_t i = 0; i < entries->count; i++) {
        placings[i].seed = seeds[i];
        placings[i].is_left_out = stages_have_begun(stages) && !seeds[i];
    }
    free(seeds);
    for (size_t i = 0; i < stages->drawn.count; i++)
        for (size_t k = 0; k < stages->drawn.items[i].byes.count; k++)
            placings[stages->drawn.items[i].byes.items[k]].byes++;
}

/* Halves and quarters are exact in a double. */
int placings_compare(const Placing *a, const Placing *b)
{
    if (a->is_left_out != b->is_left_out)
        return a->is_left_out ? 1 : -1;
    double lead = a->points != b->points ? a->points - b->points : a->tiebreak - b->tiebreak;
    return (lead < 0) - (lead > 0);
}

/* An --against opponent plays many more games than the others, so its points rank it nowhere. */
void placings_rank(const Entries *entries, Placing placings[])
{
    for (size_t i = 0; i < entries->count; i++) {
        placings[i].rank = !entries->items[i].is_opponent;
        for (size_t k = 0; k < entries->count && placings[i].rank > 0; k++)
            placings[i].rank +=
                !entries->items[k].is_opponent && placings_compare(&placings[k], &placings[i]) < 0;
    }
}
