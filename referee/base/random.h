/* SplitMix64. Stored openings and seeds depend on this exact sequence. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; /* the seed, to begin with */
} Random;

/* Every bit of the result depends on every bit of the input, so this is also a hash. */
static inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static inline uint64_t random_next(Random *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    return scramble(random->state);
}

static inline int random_below(Random *random, int bound)
{
    return (int)((random_next(random) >> 32) * (uint64_t)bound >> 32);
}
