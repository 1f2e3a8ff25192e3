/* A hash table from 64-bit keys to places in some array. All zeros is an empty one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t *keys;
    uint32_t *places; /* one more than the place, so that 0 marks a free slot */
    size_t count, capacity;
} Index;

bool index_find(const Index *index, uint64_t key, size_t *place);
void index_set(Index *index, uint64_t key, size_t place);
void index_free(Index *index);

/* For an index that holds counts in place of places. A key that it lacks counts 0. */
size_t index_count_of(const Index *counts, uint64_t key);
void index_add_to_count(Index *counts, uint64_t key, int change);

/* Start with a `hash` of 0, and pass the result back in to cover more bytes. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);
uint64_t hash_string(const char *string);
