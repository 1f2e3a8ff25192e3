#include "tournament/scores.h"

#include <stdlib.h>

void score_add(Score *score, int winner, int seat)
{
    score->wins += winner == seat;
    score->draws += winner == 0;
    score->losses += winner != seat && winner != 0;
}

Scores scores_make(size_t entries, const PlayedGames *games)
{
    Scores scores = {entries, allocate(entries, sizeof(Score)),
                     allocate(entries * entries, sizeof(Score))};
    for (size_t i = 0; i < games->count; i++) {
        const uint16_t *places = games->items[i].pairing->entries;
        int winner = (int)games->items[i].result->winner;
        for (int seat = 1; seat <= 2; seat++) {
            size_t own = places[seat - 1];
            score_add(&scores.totals[own], winner, seat);
            score_add(&scores.crosstable[own * entries + places[2 - seat]], winner, seat);
        }
    }
    return scores;
}

void scores_free(Scores *scores)
{
    free(scores->totals);
    free(scores->crosstable);
    *scores = (Scores){0};
}
