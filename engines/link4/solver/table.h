/* The transposition table: what is known of the positions searched so far.
 *
 * It keeps whole keys, so it may forget but never errs. It grows a few buckets at a time (linear
 * hashing), so a short search touches little memory and no search stops for long. */
#pragma once

#include <stddef.h>

#include "link4/solver/node.h"

enum { BUCKET_SLOTS = 3 };

typedef struct {
    int16_t low : 6, high : 6;
    uint16_t effort : 4; /* the logarithm of the nodes that it took to find this out */
} StoredBounds;

/* Half a cache line, so a look-up costs one trip to memory. */
typedef struct {
    uint64_t keys[BUCKET_SLOTS];
    StoredBounds bounds[BUCKET_SLOTS];
} Bucket;

typedef struct {
    Bucket *buckets;
    size_t count, capacity; /* buckets in use, and reserved */
    size_t mask;            /* 2^n - 1, the least that covers every bucket in use */
    void *mapping;
    size_t mapping_bytes;
} Table;

Table table_create(size_t bytes);
void table_destroy(Table *table);

/* Brings up to `buckets` more into use. In a hurry it starts no huge page, since the system can
 * take milliseconds to supply one. */
void table_grow(Table *table, size_t buckets, bool in_a_hurry);

INLINE Bucket *table_bucket(const Table *table, uint64_t key)
{
    /* A product's high bits depend on all of the key; the swap brings them to the low end. */
    size_t index = __builtin_bswap64(key * 0x9E3779B97F4A7C15U) & table->mask;
    return &table->buckets[index < table->count ? index : index & table->mask >> 1];
}

INLINE Bounds table_find(const Table *table, uint64_t key)
{
    const Bucket *bucket = table_bucket(table, key);
    StoredBounds found = {-SCORE_LIMIT, SCORE_LIMIT, 0};
    for (int slot = 0; slot < BUCKET_SLOTS; slot++)
        found = bucket->keys[slot] == key ? bucket->bounds[slot] : found;
    return (Bounds){found.low, found.high};
}

/* The key's slot, or else the one that is cheapest to lose, emptied for it. */
INLINE StoredBounds *table_slot(Table *table, uint64_t key)
{
    Bucket *bucket = table_bucket(table, key);
    int cheapest = 0;
    for (int slot = 0; slot < BUCKET_SLOTS; slot++) {
        if (bucket->keys[slot] == key)
            return &bucket->bounds[slot];
        if (bucket->bounds[slot].effort < bucket->bounds[cheapest].effort)
            cheapest = slot;
    }
    bucket->keys[cheapest] = key;
    bucket->bounds[cheapest] = (StoredBounds){-SCORE_LIMIT, SCORE_LIMIT, 0};
    return &bucket->bounds[cheapest];
}

/* Records a search for `target` that took `nodes`, at least 1, and returned `score`. */
INLINE void table_store(Table *table, uint64_t key, int target, int score, uint64_t nodes)
{
    StoredBounds *stored = table_slot(table, key);
    int effort = nodes >> 15 ? 15 : 64 - __builtin_clzll(nodes);
    if (effort > stored->effort)
        stored->effort = (uint16_t)effort;
    if (score >= target)
        stored->low = (int16_t)score;
    else
        stored->high = (int16_t)score;
}
