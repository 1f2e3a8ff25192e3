/* One engine process: its warden, its pipes and its pause. What it says and how it ends go into a
 * Seat, and the owner is then woken to look. */
#pragma once

#include "match/seat.h"
#include "player/clock.h"
#include "player/pipes.h"
#include "player/player.h"
#include "player/warden_client.h"

typedef struct {
    uv_loop_t *loop;
    int core;
    bool always_pauses; /* and not only when it is confined */
    void (*wake)(void *owner);
    void *owner;
    TranscriptHandler on_transcript; /* or NULL */
    void *transcript_owner;

    Seat seat;
    Clock clock;
    Warden *warden;
    Pipes *pipes; /* NULL when nothing is running */
    pid_t group;  /* 0 until it has started */
    pid_t first;  /* the same, but kept after it has ended */
    bool is_paused;
    Nanos dismissed; /* when we closed its input, or 0 */
    int64_t peak_memory;
} Process;

/* With no `stdio` yet. */
Launch process_describe_launch(const Process *process, const Program *program);
/* A failure is the host's. */
bool process_launch(Process *process, const Program *program, Error *error);
void process_close(Process *process);

static inline bool process_is_running(const Process *process)
{
    return process->pipes != NULL;
}

/* These do nothing when nothing is running. */
void process_send(Process *process, const Text *message);
void process_read_output(Process *process);
void process_pause(Process *process);
void process_resume(Process *process);
void process_kill(Process *process);
/* Closes its input, and kills it at a later tick unless it quits. */
void process_let_quit(Process *process);
void process_tick(Process *process);
