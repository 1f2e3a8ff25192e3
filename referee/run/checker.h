/* Puts an engine through one drill at a time, as a tournament's player would. */
#pragma once

#include "analysis/drills.h"
#include "os/event_loop.h"
#include "player/player.h"
#include "run/transcript.h"

/* How one drill went. */
typedef struct {
    History history; /* as far as it was played */
    bool was_ready;
    int moves;
    Nanos startup, slowest_move;
    int64_t peak_memory;
    Fault fault; /* `detail` is NULL when it passed */
    Transcript transcript;
} Trial;

typedef struct {
    EventLoop *loop;
    Player *player;
    bool has_answer;
    Answer answer;
    Transcript *transcript; /* NULL while nothing is worth showing */
} Examiner;

void examiner_open(Examiner *examiner, EventLoop *loop, const Settings *settings);
/* Close the sitting afterwards. */
void examiner_close(Examiner *examiner);

/* An engine's fault is in the trial; false is for the host's, and for Ctrl-C. Free the trial either
 * way. With a NULL drill it only starts the engine. */
bool examiner_try(Examiner *examiner, const Program *program, const Drill *drill,
                  const History *start, Trial *trial, Error *error);

void trial_free(Trial *trial);
