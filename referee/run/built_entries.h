/* The entries of a running tournament, each with the program that was built for it. */
#pragma once

#include "builder/build_queue.h"
#include "tournament/ledger.h"

/* One version of one entry. It lasts until built_entries_close, even after it is replaced. */
typedef struct {
    char *name;
    char *fingerprint;
    enum { UNBUILT, BUILDING, BUILT } state;
    Program program;
    bool has_started;
    int start_timeouts;
    Words own_causes;        /* of faults that it has had alone, on a healthy host */
    int excuses;             /* games that were tried again for signs alone */
    int games_left_unplayed; /* in a row, after the host failed it */
} BuiltEntry;

typedef struct BuiltEntries BuiltEntries;

/* `error` is NULL unless the host failed. The entry's language and problem are up to date. */
typedef void (*BuiltHandler)(void *owner, const BuiltEntry *built, const Error *error);

BuiltEntries *built_entries_open(uv_loop_t *loop, const char *store, Tournament *tournament,
                                 int jobs, BuiltHandler on_built, void *owner);
void built_entries_close(BuiltEntries *built_entries);

/* As build_queue_set_options. */
void built_entries_set_options(BuiltEntries *built_entries, const BuildOptions *options);

/* After a change to the tournament's entries. */
void built_entries_refresh(BuiltEntries *built_entries);
size_t built_entries_count(const BuiltEntries *built_entries);
/* By the entry's place in the tournament. */
BuiltEntry *built_entries_at(const BuiltEntries *built_entries, size_t place);
bool built_entries_has(const BuiltEntries *built_entries, const BuiltEntry *built);

/* Does nothing if it is built, or being built. */
void built_entries_build(BuiltEntries *built_entries, size_t place);
/* Builds an entry that is not in the tournament, in turn with those that are, so that each version
 * is built once. The entry must last until the handler is called, which it is not after
 * built_entries_close. */
void built_entries_build_other(BuiltEntries *built_entries, const Entry *entry,
                               BuildHandler on_built, void *owner);
/* Builds again each program that has lost files. No game may be on. */
void built_entries_repair(BuiltEntries *built_entries);
size_t built_entries_builds_left(const BuiltEntries *built_entries);
