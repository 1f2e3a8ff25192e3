#include "base/index.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

static size_t slot_for(const Index *index, uint64_t key)
{
    size_t mask = index->capacity - 1;
    size_t slot = scramble(key) & mask;
    while (index->places[slot] && index->keys[slot] != key)
        slot = (slot + 1) & mask;
    return slot;
}

static void grow(Index *index)
{
    Index old = *index;
    index->capacity = old.capacity ? old.capacity * 2 : 16;
    index->keys = allocate(index->capacity, sizeof *index->keys);
    index->places = allocate(index->capacity, sizeof *index->places);
    for (size_t i = 0; i < old.capacity; i++) {
        if (!old.places[i])
            continue;
        size_t slot = slot_for(index, old.keys[i]);
        index->keys[slot] = old.keys[i];
        index->places[slot] = old.places[i];
    }
    index_free(&old);
}

bool index_find(const Index *index, uint64_t key, size_t *place)
{
    uint32_t found = index->count ? index->places[slot_for(index, key)] : 0;
    if (found && place)
        *place = found - 1;
    return found != 0;
}

void index_set(Index *index, uint64_t key, size_t place)
{
    if (index->count * 4 >= index->capacity * 3)
        grow(index);
    size_t slot = slot_for(index, key);
    if (!index->places[slot])
        index->count++;
    index->keys[slot] = key;
    index->places[slot] = (uint32_t)place + 1;
}

void index_free(Index *index)
{
    free(index->keys);
    free(index->places);
    *index = (Index){0};
}

size_t index_count_of(const Index *counts, uint64_t key)
{
    size_t count = 0;
    index_find(counts, key, &count);
    return count;
}

void index_add_to_count(Index *counts, uint64_t key, int change)
{
    index_set(counts, key, index_count_of(counts, key) + (size_t)change);
}

/* FNV-1a, scrambled. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length)
{
    hash ^= 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    return scramble(hash);
}

uint64_t hash_string(const char *string)
{
    return hash_bytes(0, string, strlen(string));
}
