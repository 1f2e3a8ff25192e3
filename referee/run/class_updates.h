/* Keeps a session's entries in step with its classes, as submissions arrive, change and go. */
#pragma once

#include "intake/class_watch.h"
#include "run/session.h"

/* All zeros is one that was never opened. It must not move once it is. */
typedef struct {
    Session *session;
    void (*on_stored)(void *owner);
    ClassWatch *watch;
    bool has_scanned;
    bool is_awaiting_files;
    Strings said; /* a scan repeats the notes of the one before */
} ClassUpdates;

/* It makes the session's first update, too. `on_stored` gets the session's owner, each time that
 * the entries may have changed. */
void class_updates_open(ClassUpdates *updates, Session *session, void (*on_stored)(void *owner));
/* The loop must run on, to end the watch. */
void class_updates_close(ClassUpdates *updates);
