/* Plays the scheduled games that the log lacks, several at once, and records each. */
#pragma once

#include "run/game_runner.h"
#include "store/folder.h"

typedef struct Dispatcher Dispatcher;

/* Only on_idle and on_failed may close the dispatcher. */
typedef struct {
    void (*on_began)(void *owner);
    /* `record` is the line that went into the log. */
    void (*on_recorded)(void *owner, const GameRunner *runner, const Text *record);
    void (*on_host_failure)(void *owner, const Assignment *game, const char *trouble,
                            bool is_given_up);
    /* No game is on, and none is left whose entries are built. */
    void (*on_idle)(void *owner);
    /* It cannot go on. Nothing is lost: the same command continues. */
    void (*on_failed)(void *owner, const Error *error);
} DispatcherEvents;

Dispatcher *dispatcher_open(uv_loop_t *loop, Folder *folder, BuiltEntries *built_entries, int jobs,
                            const DispatcherEvents *events, void *owner);
/* Abandons the games that are on. False when the log did not reach the disk. */
bool dispatcher_close(Dispatcher *dispatcher, Error *error);

/* Looks through the schedule from its start: at first, and whenever it or a build has changed.
 * Games of an entry that has been replaced are abandoned. */
void dispatcher_review(Dispatcher *dispatcher);

/* That many of its jobs, from the last, start no new game, since other work has their cores. The
 * first always plays. */
void dispatcher_lend_jobs(Dispatcher *dispatcher, int count);

/* Before the first game: as engine_logs_keep_latest. */
void dispatcher_keep_latest_logs(Dispatcher *dispatcher);

/* NULL past the last. */
const GameRunner *dispatcher_runner(const Dispatcher *dispatcher, size_t place);

/* Whether the folder's shard has this game, and the log lacks it. */
bool folder_lacks(const Folder *folder, const Pairing *pairing);
