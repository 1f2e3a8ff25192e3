/* One game between two seats: what each engine did comes in, and what to do next goes out. */
#pragma once

#include "match/fault.h"
#include "rules/history.h"

typedef enum { MATCH_START_ENGINE, MATCH_ASK_FOR_MOVE, MATCH_OVER } MatchStep;

typedef struct {
    MatchStep step;
    int seat; /* that the step is for */
} MatchAction;

typedef struct {
    History history;
    int opening;   /* how many of the moves were given */
    int exam_seat; /* the only one that plays, for one move; 0 in a whole game */
    Nanos billed[MAX_PLIES];
    char movers[MAX_PLIES + 1]; /* '1' or '2' for each move */
    Text notes;                 /* the items of a JSON array, one for each move */
    bool has_notes;
    int starts; /* how many of the seats have had their chance to start */
    Fault faults[2];
} Match;

/* The engines start one after the other, so that neither takes start-up time from the other. */
MatchAction match_begin(Match *match, const History *opening);
/* For a position of the exam: the player to move starts, and is asked once. */
MatchAction match_begin_exam(Match *match, const History *position);
MatchAction match_on_ready(Match *match);
/* `note` is a JSON object, or NULL. */
MatchAction match_on_move(Match *match, Move move, Nanos billed, const char *note);
MatchAction match_on_fault(Match *match, const Fault *fault);
void match_free(Match *match);

enum { NO_WINNER = -1 }; /* neither engine started, or an exam's position was answered */

/* These are for a match that is over. */
int match_winner(const Match *match);
Reason match_reason(const Match *match);
/* NULL when that seat did nothing wrong. */
const Fault *match_fault(const Match *match, int seat);
