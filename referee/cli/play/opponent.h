/* An engine that we wait for, one answer at a time: the opponent, or the giver of hints. */
#pragma once

#include "os/event_loop.h"
#include "player/player.h"
#include "run/temporary_build.h"

/* All zeros is one that was never opened. It must not move once it is. */
typedef struct {
    Sitting *sitting;
    Workbench bench;
    Player *player;
    int seat;
    int32_t seed;

    bool has_answer;
    Move move;     /* its latest */
    char *comment; /* on that move, or NULL */
    Fault fault;   /* once `detail` is set, it has lost, and must not be asked again */
    char *trouble; /* what the host did to its latest answer, or NULL */
} Machine;

/* Builds the entry. Call machine_close whether it fails or not. */
bool machine_open(Machine *machine, Sitting *sitting, const Settings *settings, const char *entry,
                  Error *error);
void machine_close(Machine *machine);

/* These fail on an interrupt and when the host does. The engine's own fault is no failure. */
bool machine_start(Machine *machine, int seat, int32_t seed, Error *error);
bool machine_ask(Machine *machine, const Line *line, Error *error);
bool machine_finish(Machine *machine, const Line *line, int winner, Error *error);

static inline bool machine_has_faulted(const Machine *machine)
{
    return machine->fault.detail != NULL;
}
