/* The life that `run` and `serve` share, on one loop: build the entries, play what is lacking, and
 * stop in good order. */
#pragma once

#include "os/event_loop.h"
#include "run/dispatcher.h"
#include "run/setup.h"

typedef struct {
    /* It is still unbuilt if it waits for the host. */
    void (*on_built)(void *owner, const BuiltEntry *built);
    /* The first builds are done, and play is about to begin. */
    void (*on_ready)(void *owner);
    void (*on_began)(void *owner);
    void (*on_recorded)(void *owner, const GameRunner *runner, const Text *record);
    /* A stage has been drawn, or level ties have been given further games. */
    void (*on_scheduled)(void *owner, bool is_new_stage);
    void (*on_idle)(void *owner);
    /* Close your handles. Nothing else is called after this. */
    void (*on_stop)(void *owner);
} SessionEvents;

typedef struct {
    Setup setup;
    EventLoop loop;
    uv_timer_t tick; /* open while `built_entries` is */
    const Notifier *notifier;
    const SessionEvents *events;
    void *owner;
    BuiltEntries *built_entries;
    Dispatcher *dispatcher; /* NULL until play begins, and while it is paused */
    bool has_begun;
    Nanos retry_at, retry_wait; /* for what the host could not build or play; or 0 */
    uint64_t said_of_wait;      /* a hash of the last warning that play must wait */
    bool is_stopped;
    Status status;
} Session;

/* Makes the loop. Call session_close whether it fails or not. */
bool session_open(Session *session, const Notifier *notifier, const SessionEvents *events,
                  void *owner, Error *error);
bool session_set_up(Session *session, const RunOptions *options, Error *error);
/* Builds the entries that need it, and then plays. At first, and after each change to the entries.
 */
void session_update(Session *session);
/* Runs the loop until the session has stopped. */
Status session_run(Session *session);
void session_stop(Session *session, Status status);
/* Stops if a signal has come or the folder is lost, and tells whether it has stopped. Either makes
 * all sorts of things fail, whose reports would only mislead. */
bool session_stop_if_disturbed(Session *session);
/* Unless it is disturbed, reports the error and stops with its status. A session that takes uploads
 * only pauses its games, since a deadline does not wait. */
void session_fail(Session *session, const Error *error);
void session_close(Session *session);
