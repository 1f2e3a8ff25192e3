#include "tournament/stages.h"

#include <assert.h>
#include <stdlib.h>

void stage_add_pair(Stage *stage, size_t first, size_t second)
{
    assert(first != second && first <= UINT16_MAX && second <= UINT16_MAX);
    LIST_ADD(&stage->pairs, (Pair){{(uint16_t)first, (uint16_t)second}});
}

void stage_free(Stage *stage)
{
    free(stage->pairs.items);
    free(stage->byes.items);
    *stage = (Stage){0};
}

int *stages_seeds(const Stages *stages, const Entries *entries)
{
    int *seeds = allocate(entries->count, sizeof *seeds);
    for (size_t i = 0; i < stages->seeding.count; i++)
        seeds[stages->seeding.items[i]] = (int)i + 1;
    return seeds;
}

bool stages_leave_out(const Stages *stages, size_t place)
{
    for (size_t i = 0; i < stages->seeding.count; i++)
        if (stages->seeding.items[i] == place)
            return false;
    return stages->seeding.count > 0;
}

EntryPlaces stages_left_out(const Stages *stages, const Entries *entries)
{
    EntryPlaces left_out = {0};
    for (size_t i = 0; i < entries->count; i++)
        if (stages_leave_out(stages, i))
            LIST_ADD(&left_out, (uint16_t)i);
    return left_out;
}

static EntryPlaces reordered(const EntryPlaces *list, const size_t *places)
{
    EntryPlaces copy = {0};
    for (size_t i = 0; i < list->count; i++)
        LIST_ADD(&copy, (uint16_t)places[list->items[i]]);
    return copy;
}

Stages stages_reordered(const Stages *stages, const size_t *places)
{
    Stages copy = {.seeding = reordered(&stages->seeding, places)};
    for (size_t i = 0; i < stages->drawn.count; i++) {
        const Stage *original = &stages->drawn.items[i];
        Stage stage = {.byes = reordered(&original->byes, places)};
        for (size_t k = 0; k < original->pairs.count; k++) {
            const uint16_t *pair = original->pairs.items[k].entries;
            stage_add_pair(&stage, places[pair[0]], places[pair[1]]);
        }
        LIST_ADD(&copy.drawn, stage);
    }
    return copy;
}

void stages_free(Stages *stages)
{
    for (size_t i = 0; i < stages->drawn.count; i++)
        stage_free(&stages->drawn.items[i]);
    free(stages->drawn.items);
    free(stages->seeding.items);
    *stages = (Stages){0};
}
