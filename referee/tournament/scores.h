/* Wins, draws and losses: each entry's in all, and against each other entry. */
#pragma once

#include "tournament/ledger.h"

typedef struct {
    int32_t wins, draws, losses;
} Score;

static inline int score_games(Score score)
{
    return score.wins + score.draws + score.losses;
}

static inline double score_points(Score score)
{
    return score.wins + score.draws / 2.0;
}

/* `winner` is as in a Result. */
void score_add(Score *score, int winner, int seat);

/* Both are by place in the tournament's entries. */
typedef struct {
    size_t count;
    Score *totals;
    Score *crosstable; /* read it with scores_between() */
} Scores;

Scores scores_make(size_t entries, const PlayedGames *games);
void scores_free(Scores *scores);

static inline Score scores_between(const Scores *scores, size_t entry, size_t opponent)
{
    return scores->crosstable[entry * scores->count + opponent];
}
