/* What the games that count add up to: the table, each pair's score, and each entry's faults. */
#pragma once

#include "tournament/formats/format.h"
#include "tournament/ratings.h"
#include "tournament/schedule.h"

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
    Placing placing; /* all zeros for a missing student */
    Score score;
    Rating rating;
    int faults;
    FaultKinds fault_kinds; /* the commonest first */
} StandingsRow;

typedef struct {
    const Tournament *tournament;
    const Stages *stages;
    size_t played;
    size_t scheduled; /* with the games of stages that are yet to be drawn */
    size_t answered;  /* positions of the exam; for the caller to set */
    /* The ranked entries, best first; then the opponents; then the missing students. */
    LIST_OF(StandingsRow) rows;
    Scores scores;
} Standings;

/* The result is good until the tournament's entries change. */
Standings standings_make(const Tournament *tournament, const Stages *stages,
                         const Schedule *schedule, const PlayedGames *games);
void standings_free(Standings *standings);

const char *row_status_name(RowStatus status);
