/* A command's libuv loop, and the signals that stop it in good order. */
#pragma once

#include <uv.h>

#include "base/error.h"

/* All zeros is one that was never opened. It must not move once it is. */
typedef struct {
    uv_loop_t uv;
    bool is_open;
    uv_poll_t signal_poll;
    bool interrupted;
    void (*on_signal)(void *owner, int number); /* may be set, beside `interrupted` */
    void *owner;
} EventLoop;

bool event_loop_open(EventLoop *loop, Error *error);
/* From now on Ctrl-C, SIGTERM and a hang-up set `interrupted`, and the loop lives until one comes.
 * They are caught until the process ends, so a second one cannot change the exit code. */
void event_loop_catch_signals(EventLoop *loop);
/* The first such signal, or 0, even before the loop has seen it. A terminal sends Ctrl-C to our
 * children too, so ask this before believing that one of them failed. */
int event_loop_signal(void);
/* Fails with STATUS_INTERRUPTED once there is one. */
bool event_loop_check_signal(Error *error);

/* Runs the loop until `*done` is set. Fails if it is interrupted first. */
bool event_loop_wait(EventLoop *loop, const bool *done, Error *error);

/* Lets the loop end when its other handles are gone. */
void event_loop_let_end(EventLoop *loop);
/* Runs the loop until all that was closed before is gone. */
void event_loop_close(EventLoop *loop);

/* Closes the timer, and then frees its `data`, which holds it. */
void close_and_free(uv_timer_t *timer);
