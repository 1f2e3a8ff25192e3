/* Elo ratings by maximum likelihood. docs/reference/results.md explains the model. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    AVERAGE_ELO = 1500,
    PRIOR_DEVIATION_ELO = 1000, /* a belief this weak does little but keep a sweep finite */
};

/* All three are NAN for a player with no games. `low` and `high` bound a 95% interval. */
typedef struct {
    double elo, low, high;
} Rating;

/* What one player scored against another. */
typedef struct {
    uint32_t games, half_points;
} RatedScore;

/* `scores[a * count + b]` is a's score against b. Fills `count` ratings. */
void ratings_fit(const RatedScore *scores, size_t count, Rating *ratings);
