/* The three pipes to one engine process. They are real pipes, not libuv's socket pairs, so that an
 * engine can open /dev/stdin. */
#pragma once

#include <uv.h>

#include "base/text.h"
#include "base/units.h"

typedef struct Pipes Pipes;

typedef struct {
    void (*on_output)(void *owner, const char *bytes, size_t length);
    void (*on_errors)(void *owner, const char *bytes, size_t length);
    /* The loop found output, or its end, and has passed it on. Only this one may close
     * the pipes. */
    void (*after_output)(void *owner);
} PipeEvents;

/* The caller closes `engine_ends`. NULL when the host has no pipes to give. */
Pipes *pipes_open(uv_loop_t *loop, const PipeEvents *events, void *owner, int engine_ends[3],
                  Error *error);
void pipes_close(Pipes *pipes);

/* Never blocks: what does not fit goes out with pipes_tick. */
void pipes_send(Pipes *pipes, const Text *message);
void pipes_close_input(Pipes *pipes);

/* Passes on what has arrived, without waiting for the loop. */
void pipes_read_output(Pipes *pipes);
void pipes_read_all(Pipes *pipes);
/* Call this every few milliseconds while the engine runs. A flood is read for only part of each. */
void pipes_tick(Pipes *pipes);

/* For how long, since the last call or message, a full pipe was left unread. */
Nanos pipes_take_time_held_up(Pipes *pipes);

bool pipes_output_is_closed(const Pipes *pipes);
bool pipes_input_is_closed(const Pipes *pipes);
bool pipes_input_is_unread(const Pipes *pipes);
