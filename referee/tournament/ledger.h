/* What games.jsonl adds up to: for each game id, the attempt that counts and how it went; and the
 * stages that stand. */
#pragma once

#include "base/index.h"
#include "match/match.h"
#include "tournament/pairing.h"

/* The highest attempt at one game. It is small because all of them stay in memory; the rest of the
 * record is read from the log on demand. */
typedef struct {
    GameId id;
    int64_t offset; /* of its line in the log */
    uint32_t length;
    int32_t attempt;    /* 0 when the log has only a void for this id */
    int32_t voided;     /* the highest attempt that was voided, or 0 */
    uint32_t cause;     /* a hash of the fault's cause, for finding the commonest */
    uint32_t last_move; /* a hash of it, which tells an exam's answer */
    uint64_t moves;     /* a hash of the moves, for finding repeated games */
    uint16_t plies;
    int8_t winner;  /* 1, 2, 0 for a draw, or NO_WINNER */
    uint8_t reason; /* a Reason. If it is not `rules`, whoever did not win faulted. */
} Result;

typedef struct {
    LIST_OF(Result) results;
    Index by_id;
    Strings stages; /* their lines, for stages_read */
} Ledger;

typedef enum { LINE_TAKEN, LINE_DAMAGED, LINE_TOO_NEW } LineVerdict;

/* Takes one line, without its newline. Blank lines and unknown types are taken and skipped. */
LineVerdict ledger_add_line(Ledger *ledger, const char *line, size_t length, int64_t offset,
                            Error *error);

/* Whether it counts or not; NULL when the log does not mention the id. */
const Result *ledger_find(const Ledger *ledger, GameId id);
bool ledger_counts(const Ledger *ledger, GameId id);
int ledger_next_attempt(const Ledger *ledger, GameId id);
void ledger_free(Ledger *ledger);

static inline bool result_counts(const Result *result)
{
    return result->attempt > result->voided;
}

static inline bool result_is_fault_of(const Result *result, int seat)
{
    return result->reason != REASON_RULES && result->winner != seat && result->winner != 0;
}

/* Whether the result of that position of the exam is a right move. */
bool result_answers(const Result *result, const Question *question);

/* The pointers last until the ledger or the schedule changes. */
typedef struct {
    const Pairing *pairing;
    const Result *result;
} PlayedGame;

typedef LIST_OF(PlayedGame) PlayedGames;

/* The scheduled games that have a result that counts, in log order. Free `items`. */
PlayedGames ledger_played_games(const Ledger *ledger, const Schedule *schedule);
/* The same, with the exam's positions too. */
PlayedGames ledger_all_played(const Ledger *ledger, const Schedule *schedule);
/* For sorting them. */
int played_games_compare_ids(const void *left, const void *right);

/* Whether the entry at that place took part, and faulted. */
static inline bool played_game_is_fault_of(PlayedGame game, size_t place)
{
    int seat = pairing_seat(game.pairing, place);
    return seat && (pairing_is_exam(game.pairing) ? game.result->reason != REASON_RULES
                                                  : result_is_fault_of(game.result, seat));
}
