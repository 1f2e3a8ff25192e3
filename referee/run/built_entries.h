/* The entries of a running tournament, each with the program that was built for it. */
#pragma once

#include "builder/build_queue.h"
#include "tournament/ledger.h"

/* One version of one entry. It lasts as long as the lineup, even after it is replaced. */
typedef struct {
    char *name;
    char *fingerprint;
    enum { UNBUILT, BUILDING, BUILT } state;
    Program program;
    bool has_started;
    int start_timeouts;
} Contender;

typedef struct Lineup Lineup;

/* `error` is NULL unless the host failed. The entry's language and problem are up to date. */
typedef void (*LineupHandler)(void *owner, const Contender *contender, const Error *error);

Lineup *lineup_open(uv_loop_t *loop, const char *store, Tournament *tournament, int jobs,
                    LineupHandler on_built, void *owner);
void lineup_close(Lineup *lineup);

/* As builder_keep_private. */
void lineup_keep_private(Lineup *lineup, const char *class_path);

/* After a change to the tournament's entries. */
void lineup_refresh(Lineup *lineup);
/* By the entry's place in the tournament. */
Contender *lineup_contender(const Lineup *lineup, size_t place);
bool lineup_has(const Lineup *lineup, const Contender *contender);

/* Does nothing if it is built, or being built. */
void lineup_build(Lineup *lineup, size_t place);
size_t lineup_builds_left(const Lineup *lineup);
