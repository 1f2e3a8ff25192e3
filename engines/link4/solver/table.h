/* The transposition table: what is known of the positions searched so far.
 *
 * It keeps whole keys, so it may forget but never errs. It grows a few buckets at a time (linear
 * hashing), so a short search touches little memory and no search stops for long.
 *
 * Several processes can share one, with no lock. A key is stored sealed with its bounds, so a slot
 * that is half written, or written by two at once, matches no key. */
#pragma once

#include <limits.h>
#include <stddef.h>

#include "link4/solver/node.h"

enum { BUCKET_SLOTS = 3 };

typedef union {
    struct {
        int16_t low : 6, high : 6;
        uint16_t effort : 4; /* the logarithm of the nodes that it took to find this out */
    };
    uint16_t bits;
} StoredBounds;

/* Half a cache line, so a look-up costs one trip to memory. */
typedef struct {
    uint64_t sealed_keys[BUCKET_SLOTS];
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
/* Replaces the table with a memory file, which began as zeros and is sealed against shrinking. With
 * any other path, the table is left as it was. */
void table_share(Table *table, const char *path);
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

typedef struct {
    uint64_t key;
    StoredBounds bounds;
} TableSlot;

INLINE uint64_t seal_of(StoredBounds bounds)
{
    return bounds.bits * 0xBF58476D1CE4E5B9U;
}

INLINE TableSlot slot_read(const Bucket *bucket, int slot)
{
    StoredBounds bounds = {.bits = __atomic_load_n(&bucket->bounds[slot].bits, __ATOMIC_RELAXED)};
    uint64_t sealed = __atomic_load_n(&bucket->sealed_keys[slot], __ATOMIC_RELAXED);
    return (TableSlot){sealed ^ seal_of(bounds), bounds};
}

INLINE void slot_write(Bucket *bucket, int slot, TableSlot contents)
{
    __atomic_store_n(&bucket->bounds[slot].bits, contents.bounds.bits, __ATOMIC_RELAXED);
    __atomic_store_n(&bucket->sealed_keys[slot], contents.key ^ seal_of(contents.bounds),
                     __ATOMIC_RELAXED);
}

#define NO_BOUNDS ((StoredBounds){{-SCORE_LIMIT, SCORE_LIMIT, 0}})

INLINE Bounds table_find(const Table *table, uint64_t key)
{
    const Bucket *bucket = table_bucket(table, key);
    StoredBounds found = NO_BOUNDS;
    for (int slot = 0; slot < BUCKET_SLOTS; slot++) {
        TableSlot seen = slot_read(bucket, slot);
        found.bits = seen.key == key ? seen.bounds.bits : found.bits;
    }
    return (Bounds){found.low, found.high};
}

/* The key's slot, with its bounds, or else the one that is cheapest to lose. */
INLINE int choose_slot(const Bucket *bucket, uint64_t key, StoredBounds *bounds)
{
    int cheapest = 0;
    int least_effort = INT_MAX;
    for (int slot = 0; slot < BUCKET_SLOTS; slot++) {
        TableSlot seen = slot_read(bucket, slot);
        if (seen.key == key) {
            *bounds = seen.bounds;
            return slot;
        }
        cheapest = seen.bounds.effort < least_effort ? slot : cheapest;
        least_effort = smaller(least_effort, seen.bounds.effort);
    }
    return cheapest;
}

/* Records a search for `target` that took `nodes`, at least 1, and returned `score`. */
INLINE void table_store(Table *table, uint64_t key, int target, int score, uint64_t nodes)
{
    Bucket *bucket = table_bucket(table, key);
    StoredBounds bounds = NO_BOUNDS;
    int slot = choose_slot(bucket, key, &bounds);
    int effort = nodes >> 15 ? 15 : 64 - __builtin_clzll(nodes);
    if (effort > bounds.effort)
        bounds.effort = (uint16_t)effort;
    if (score >= target)
        bounds.low = (int16_t)score;
    else
        bounds.high = (int16_t)score;
    slot_write(bucket, slot, (TableSlot){key, bounds});
}
