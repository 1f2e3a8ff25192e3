/* Our end of a warden: a helper process that starts, confines and supervises one program at a time,
 * and leaves nothing of it behind, even when we are killed. It serves game after game, so that the
 * referee forks once for each seat and not once for each game. */
#pragma once

#include <uv.h>

#include "match/process_exit.h"
#include "os/host.h"
#include "player/program.h"
#include "warden/mechanisms.h"

typedef struct Warden Warden;

typedef struct {
    const Program *program;
    int stdio[3];       /* the caller keeps these, and may close them once warden_launch returns */
    bool confined;      /* without it there are no limits either, and it has our environment */
    bool is_build;      /* it may write in its directory, and gets a compiler's allowances */
    bool watches_stack; /* see warden/stack_watch.h */
    int64_t memory;
    int core;                   /* that a confined program is held to, or ANY_CORE */
    const Mechanisms *on_trial; /* in place of those of wardens_use, or NULL */
} Launch;

/* Never called from within a warden_ function, or after warden_close. Either may launch
 * or close. */
typedef struct {
    /* `group` is the program's pid and process group. May be NULL. */
    void (*on_started)(void *owner, pid_t group);
    /* Once for each launch, when all its processes are gone. If it could not be started, this
     * comes without on_started. */
    void (*on_ended)(void *owner, const ProcessExit *process_exit);
} WardenEvents;

/* For every warden that starts from now on. Until then they use all that the kernel claims. */
void wardens_use(const Mechanisms *mechanisms);
/* Whether they confine with no Landlock, so that a program reads only what its user may. */
bool wardens_rely_on_modes(void);

/* The helper starts at the first launch, and again if it has died. An idle warden does not keep the
 * loop alive. */
Warden *warden_open(uv_loop_t *loop, const WardenEvents *events, void *owner);
/* Ends what is running. The loop must run on, to free the warden. */
void warden_close(Warden *warden);

/* A failure is the host's, and no event follows it. */
bool warden_launch(Warden *warden, const Launch *launch, Error *error);
/* Kills all of the program, paused or not; on_ended follows. Harmless when nothing is running. */
void warden_stop(Warden *warden);
/* All of the program's processes descend from this one. */
pid_t warden_pid(const Warden *warden);

/* With engines kept between games: empties the running program's scratch folder. */
void warden_clear_scratch(Warden *warden);
