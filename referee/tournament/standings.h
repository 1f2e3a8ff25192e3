/* What the games that count add up to: the table, each pair's score, and each entry's faults. */
#pragma once

#include "tournament/ledger.h"
#include "tournament/ratings.h"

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

/* An entry's faults that have one reason and one cause. */
typedef struct {
    Reason reason;
    uint32_t cause; /* as in Result */
    int count;
    Result example; /* the first in the log; replayed_game_fault() has its words */
    int seat;       /* the entry's, in the example */
} FaultKind;

typedef LIST_OF(FaultKind) FaultKinds;

/* When neither player started, a Result has the cause of player 1 only. */
void fault_kinds_add(FaultKinds *kinds, const Result *result, int seat);
/* The commonest first. */
void fault_kinds_sort(FaultKinds *kinds);

typedef enum { ROW_OK, ROW_BROKEN, ROW_MISSING } RowStatus;

/* The pointers are into the tournament. */
typedef struct {
    const Entry *entry; /* NULL for a missing student, and so is `name` */
    size_t place;       /* of the entry in the tournament's entries */
    const char *name, *display_name, *student_id;
    RowStatus status;
    int rank; /* 0 for those who do not compete: --against opponents and missing students */
    Score score;
    double tiebreak; /* Sonneborn-Berger */
    Rating rating;
    int faults;
    FaultKinds fault_kinds; /* the commonest first */
} StandingsRow;

typedef struct {
    const Tournament *tournament;
    size_t played, scheduled;
    size_t answered; /* positions of the exam; for the caller to set */
    /* The ranked entries, best first; then the opponents; then the missing students. */
    LIST_OF(StandingsRow) rows;
    Score *crosstable; /* read it with standings_between() */
} Standings;

/* The result is good until the tournament's entries change. */
Standings standings_make(const Tournament *tournament, const PlayedGames *games);
void standings_free(Standings *standings);

/* The score of one entry against another, by their places in the tournament's entries. */
static inline Score standings_between(const Standings *standings, size_t entry, size_t opponent)
{
    return standings->crosstable[entry * standings->tournament->entries.count + opponent];
}

const char *row_status_name(RowStatus status);
