/* A game's record, read back and played through. Its strings are as the log has them: clean them
 * before they reach a terminal. */
#pragma once

#include "analysis/solve_order.h"
#include "base/json_read.h"
#include "tournament/ledger.h"

typedef struct {
    cJSON *record; /* owns the strings */
    GameId id;
    int attempt;
    const char *players[2];
    int stage; /* 0 unless it was drawn */
    int round;
    int plies;
    int opening;        /* how many of the moves were given */
    int winner;         /* 1, 2, 0 for a draw, or NO_WINNER */
    const char *reason; /* as spelled, since a later release may know more of them */
    const char *detail; /* "" when there is none */
    History history;    /* after replayed_game_play */
} ReplayedGame;

/* Fails on a record that lacks one of the above. Call replayed_game_free whether it fails or not.
 */
bool replayed_game_parse(ReplayedGame *replay, const char *bytes, size_t length, Error *error);
/* The same from a tree, which it takes over, or from NULL for a line that is not JSON. */
bool replayed_game_read(ReplayedGame *replay, cJSON *record, Error *error);
/* Plays the moves through. Fails on another game's record, or an illegal move. */
bool replayed_game_play(ReplayedGame *replay, const Game *game, Error *error);
void replayed_game_free(ReplayedGame *replay);

/* After replayed_game_play. */
GameToSolve replayed_game_to_solve(const ReplayedGame *replay);

static inline bool replayed_game_is_exam(const ReplayedGame *replay)
{
    return string_equal(json_get_string(replay->record, "type"), "exam");
}

/* Who made that move, by the record alone. */
int replayed_game_mover(const ReplayedGame *replay, int ply);

/* The texts are "" where the record has none, and the times are NAN. */
typedef struct {
    const char *cause, *detail, *evidence;
    int ply;
    double wall_ms, cpu_ms, wait_ms;
} RecordedFault;

/* False when the player in that seat did not fault. */
bool replayed_game_fault(const ReplayedGame *replay, int seat, RecordedFault *fault);

/* Adds one object: `record` as it now stands, and `states`. `analysis` may be NULL; with one, the
 * object also has `values`, `best_moves`, `mistakes` (their plies), `decided` (a DecisionKind:
 * "unknown", "move", "opening", "start" or "fault"), `deciding_ply`, `blunders` (their plies) and
 * `lesson`. */
void replayed_game_write(ReplayedGame *replay, const Analysis *analysis, Text *out);
/* Adds only the members that come from the analysis. */
void replayed_game_write_analysis(const ReplayedGame *replay, const Analysis *analysis, Text *out);
