/* Checks one program as a tournament would play it: that it built, that it starts, and then each
 * drill. It runs on the loop and prints nothing. */
#pragma once

#include "analysis/drills.h"
#include "player/player.h"
#include "run/transcript.h"

/* How one check went. */
typedef struct {
    History history; /* as far as it was played */
    bool was_ready;
    int moves;
    Nanos startup, slowest_move;
    Nanos bank_used; /* the most that its bank was ever down by, before an increment */
    int64_t peak_memory;
    Fault fault; /* `detail` is NULL when it passed */
    Transcript transcript;
} Trial;

typedef struct Checker Checker;

/* Only on_done may close the checker. For a broken program, all come within checker_start. */
typedef struct {
    void (*on_began)(void *owner, const char *title);
    /* `trial` is NULL for a check that an earlier failure made pointless. */
    void (*on_checked)(void *owner, const char *title, const Trial *trial);
    /* `error` is NULL unless the host or the rules failed; it lasts until checker_close. */
    void (*on_done)(void *owner, const Error *error);
} CheckerEvents;

/* The drills and the program must last until checker_close. A tournament gives an engine one core,
 * so threads must not help it here either. */
Checker *checker_open(uv_loop_t *loop, const Settings *settings, const DrillStarts *drills,
                      const Program *program, int core, const CheckerEvents *events, void *owner);
void checker_start(Checker *checker);
/* At any time. The loop must run on, to end the engine. */
void checker_close(Checker *checker);
