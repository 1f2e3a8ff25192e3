/* The games that the host may have spoiled. Each is played again with no other beside it, until it
 * has a result that stands or the host is shown to be unfit for it. */
#pragma once

#include "base/index.h"
#include "run/game_runner.h"

typedef struct {
    Assignment game;
    Tries tries;
    bool lacked_files;
} Retry;

/* Start with all zeros but `jobs`. */
typedef struct {
    int jobs;              /* games at once. It falls when they keep spoiling each other */
    LIST_OF(Retry) queue;  /* the first is played next */
    Index given_up;        /* by game id */
    int given_up_in_a_row; /* with no result between them */
    int cured_alone;       /* lately */
    int results_since_trouble;
} Retries;

typedef enum { GAME_STANDS, GAME_IS_TRIED_AGAIN, GAME_IS_GIVEN_UP } GameFate;

/* For each game that has ended. Unless it stands, `trouble` says why, and what follows. */
GameFate retries_judge(Retries *retries, const GameRunner *runner, Error *trouble);
void retries_give_up_first(Retries *retries);

/* Whether there is no hope for a game. Ask only while the queue is empty. */
bool retries_hold_back(const Retries *retries, GameId id, BuiltEntry *const built[2]);
/* Drops the games of entries that were replaced, and gives those left unplayed a new chance,
 * unless a retry is under way. */
void retries_review(Retries *retries, const BuiltEntries *built_entries);
void retries_free(Retries *retries);
