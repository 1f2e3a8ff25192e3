/* An engine that we wait for, one answer at a time: the opponent, or the giver of hints. */
#pragma once

#include "os/event_loop.h"
#include "player/player.h"
#include "run/temporary_build.h"

/* All zeros is one that was never opened. It must not move once it is. */
typedef struct {
    EventLoop *loop;
    const Game *game;
    TemporaryBuild build;
    Player *player;
    int seat;
    int32_t seed;

    bool has_answer;
    Move move;     /* its latest */
    char *comment; /* on that move, or NULL */
    bool has_bank;
    Nanos bank_left; /* after that move */
    Fault fault;     /* once `detail` is set, it has lost, and must not be asked again */
    char *trouble;   /* what the host did to its latest answer, or NULL */
} Opponent;

/* Builds the entry. Call opponent_close whether it fails or not. */
bool opponent_open(Opponent *opponent, EventLoop *loop, const Settings *settings,
                   const CourseOptions *course, const char *entry, Error *error);
void opponent_close(Opponent *opponent);

/* These fail on an interrupt and when the host or the rules do. The engine's own fault is no
 * failure. */
bool opponent_start(Opponent *opponent, int seat, int32_t seed, Error *error);
bool opponent_ask(Opponent *opponent, const History *history, Error *error);
bool opponent_finish(Opponent *opponent, const History *history, int winner, Error *error);

static inline bool opponent_has_faulted(const Opponent *opponent)
{
    return opponent->fault.detail != NULL;
}
