#include "tournament/seeding.h"

#include <stdlib.h>

#include "base/index.h"
#include "base/random.h"

typedef struct {
    size_t given; /* its place in the tournament's seeding; past the end if it has none */
    uint64_t lot;
    uint16_t place;
} Seed;

typedef LIST_OF(Seed) Seeds;

uint64_t seeding_lot(int64_t seed, const Entry *entry)
{
    return scramble(scramble(scramble((uint64_t)seed) + hash_string(entry->name)) +
                    hash_string(entry->fingerprint));
}

static int compare_seeds(const void *left, const void *right)
{
    const Seed *a = left;
    const Seed *b = right;
    if (a->given != b->given)
        return a->given < b->given ? -1 : 1;
    return (a->lot > b->lot) - (a->lot < b->lot);
}

static bool is_in_field(const Entry *entry)
{
    return !entry_is_broken(entry) && !entry->is_opponent;
}

/* Frees the seeds. */
static EntryPlaces places_in_order(Seeds *seeds)
{
    LIST_SORT(seeds, compare_seeds);
    EntryPlaces places = {0};
    for (size_t i = 0; i < seeds->count; i++)
        LIST_ADD(&places, seeds->items[i].place);
    free(seeds->items);
    return places;
}

EntryPlaces seeding_by_lot(const Tournament *tournament)
{
    Seeds seeds = {0};
    for (size_t i = 0; i < tournament->entries.count; i++)
        LIST_ADD(&seeds,
                 (Seed){0, seeding_lot(tournament->settings.seed, &tournament->entries.items[i]),
                        (uint16_t)i});
    return places_in_order(&seeds);
}

EntryPlaces seeding_make(const Tournament *tournament)
{
    const Strings *given = &tournament->seeding;
    Seeds seeds = {0};
    for (size_t i = 0; i < tournament->entries.count; i++) {
        const Entry *entry = &tournament->entries.items[i];
        Seed seed = {0, seeding_lot(tournament->settings.seed, entry), (uint16_t)i};
        while (seed.given < given->count && !string_equal(given->items[seed.given], entry->name))
            seed.given++;
        if (is_in_field(entry))
            LIST_ADD(&seeds, seed);
    }
    return places_in_order(&seeds);
}

size_t seeding_field_size(const Tournament *tournament, const Stages *stages)
{
    if (stages_have_begun(stages))
        return stages->seeding.count;
    size_t count = 0;
    for (size_t i = 0; i < tournament->entries.count; i++)
        count += is_in_field(&tournament->entries.items[i]);
    return count;
}
