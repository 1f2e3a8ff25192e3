/* Plays one game at a time on one core: carries out what the Match asks, with two Players. */
#pragma once

#include "player/player.h"
#include "run/built_entries.h"

typedef struct GameRunner GameRunner;

enum { KEPT_ENGINES = 8 }; /* by one runner, under --reuse */

typedef struct {
    GameId id;
    int attempt;
    BuiltEntry *built[2];  /* the same one twice for a position of the exam */
    GameIdentity identity; /* its strings must last until the game ends */
} Assignment;

static inline bool assignment_is_current(const Assignment *game, const BuiltEntries *built_entries)
{
    return built_entries_has(built_entries, game->built[0]) &&
           built_entries_has(built_entries, game->built[1]);
}

static inline bool assignment_has_seat(const Assignment *game, int seat)
{
    return !game->identity.exam_seat || game->identity.exam_seat == seat;
}

/* It may start the runner's next game. */
typedef void (*GameHandler)(void *owner, GameRunner *runner);

GameRunner *game_runner_open(uv_loop_t *loop, const Settings *settings, int core,
                             GameHandler on_done, void *owner);
void game_runner_close(GameRunner *runner);

void game_runner_play(GameRunner *runner, const Assignment *assignment);
/* Ends any game with no result, and no call of the handler. It leaves no process. */
void game_runner_abandon(GameRunner *runner);
bool game_runner_is_busy(const GameRunner *runner);

/* Of the game that is on, or has just ended. */
const Assignment *game_runner_assignment(const GameRunner *runner);
const Match *game_runner_match(const GameRunner *runner);
/* Why no game can be scored by these rules; or NULL. The match was then broken off. */
const Error *game_runner_rules_failure(const GameRunner *runner);
/* With HOST_CERTAIN the match was broken off. A seat that did not fail has HOST_BLAMELESS. */
const Doubt *game_runner_doubt(const GameRunner *runner, int seat);
/* After a game that has a result, of a seat that it has. */
const Text *game_runner_log(GameRunner *runner, int seat);
