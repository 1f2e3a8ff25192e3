#include "run/dispatcher.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/event_loop.h"
#include "os/host.h"
#include "store/engine_logs.h"
#include "store/log_sync.h"
#include "tournament/record.h"

enum {
    TRIES_FOR_A_GAME = 3,
    RETRY_DELAY_MS = 250, /* a shortage often passes */
    MOST_GIVEN_UP_IN_A_ROW = 10,
};

/* One of the --jobs: a runner, and the game that it must try again. */
typedef struct {
    Dispatcher *dispatcher;
    GameRunner *runner;
    int host_failures; /* times, of its present game */
    bool will_retry;
} Worker;

struct Dispatcher {
    Folder *folder;
    BuiltEntries *built_entries;
    const DispatcherEvents *events;
    void *owner;
    Worker *workers;
    size_t worker_count;
    size_t next; /* place in the schedule */
    Index given_up;
    int given_up_in_a_row;
    uv_timer_t rest;
    LogSync *sync;
    EngineLogs *logs;
    Text record;
    char host[HOST_NAME_MAX + 1];
};

bool folder_lacks(const Folder *folder, const Pairing *pairing)
{
    return shard_has(folder->tournament.shard, pairing->id) &&
           !ledger_counts(&folder->ledger, pairing->id);
}

static bool has_game(const Worker *worker)
{
    return game_runner_is_busy(worker->runner) || worker->will_retry;
}

static bool is_playable(const Dispatcher *dispatcher, const Pairing *pairing)
{
    if (!folder_lacks(dispatcher->folder, pairing) ||
        index_find(&dispatcher->given_up, pairing->id, NULL))
        return false;
    for (size_t i = 0; i < dispatcher->worker_count; i++)
        if (has_game(&dispatcher->workers[i]) &&
            game_runner_assignment(dispatcher->workers[i].runner)->id == pairing->id)
            return false;
    return built_entries_at(dispatcher->built_entries, pairing->entries[0])->state == BUILT &&
           built_entries_at(dispatcher->built_entries, pairing->entries[1])->state == BUILT;
}

static void play(Worker *worker, Assignment assignment)
{
    Dispatcher *dispatcher = worker->dispatcher;
    History opening =
        tournament_opening(&dispatcher->folder->tournament, assignment.identity.round);
    worker->will_retry = false;
    game_runner_play(worker->runner, &assignment, &opening);
    dispatcher->events->on_began(dispatcher->owner);
}

static Assignment assignment_of(const Dispatcher *dispatcher, const Pairing *pairing)
{
    Assignment assignment = {
        .id = pairing->id,
        .attempt = ledger_next_attempt(&dispatcher->folder->ledger, pairing->id),
        .identity = pairing_identity(&dispatcher->folder->tournament, pairing),
    };
    /* A built entry's strings outlast any change to the entries. */
    for (int i = 0; i < 2; i++) {
        BuiltEntry *built = built_entries_at(dispatcher->built_entries, pairing->entries[i]);
        assert(string_equal(built->name, assignment.identity.names[i]));
        assignment.built[i] = built;
        assignment.identity.names[i] = built->name;
        assignment.identity.fingerprints[i] = built->fingerprint;
    }
    return assignment;
}

static void fill_runners(Dispatcher *dispatcher)
{
    const Schedule *schedule = &dispatcher->folder->schedule;
    bool is_idle = true;
    for (Worker *worker = dispatcher->workers;
         worker < dispatcher->workers + dispatcher->worker_count; worker++) {
        for (; !has_game(worker) && dispatcher->next < schedule->count; dispatcher->next++) {
            worker->host_failures = 0;
            if (is_playable(dispatcher, &schedule->items[dispatcher->next]))
                play(worker, assignment_of(dispatcher, &schedule->items[dispatcher->next]));
        }
        is_idle &= !has_game(worker);
    }
    if (is_idle)
        dispatcher->events->on_idle(dispatcher->owner);
}

static void on_rested(uv_timer_t *timer)
{
    Dispatcher *dispatcher = timer->data;
    for (Worker *worker = dispatcher->workers;
         worker < dispatcher->workers + dispatcher->worker_count; worker++)
        if (worker->will_retry)
            play(worker, *game_runner_assignment(worker->runner));
}

static bool note_host_failure(Worker *worker, const char *trouble, Error *error)
{
    Dispatcher *dispatcher = worker->dispatcher;
    const Assignment *game = game_runner_assignment(worker->runner);
    worker->will_retry = ++worker->host_failures < TRIES_FOR_A_GAME;
    dispatcher->events->on_host_failure(dispatcher->owner, game, trouble, !worker->will_retry);
    if (worker->will_retry) {
        uv_timer_start(&dispatcher->rest, on_rested, RETRY_DELAY_MS, 0);
        return true;
    }
    index_set(&dispatcher->given_up, game->id, 0);
    return ++dispatcher->given_up_in_a_row < MOST_GIVEN_UP_IN_A_ROW ||
           fail_host(error, "%d games in a row could not be played", MOST_GIVEN_UP_IN_A_ROW);
}

static bool record_game(Dispatcher *dispatcher, GameRunner *runner, Error *error)
{
    const Assignment *game = game_runner_assignment(runner);
    const Match *match = game_runner_match(runner);
    Text *record = &dispatcher->record;
    assert(!ledger_counts(&dispatcher->folder->ledger, game->id));
    text_truncate(record, 0);
    record_write_game(record, &game->identity, game->attempt, match, time(NULL), dispatcher->host);
    if (!folder_append(dispatcher->folder, record->data, record->length, error) ||
        !log_sync_request(dispatcher->sync, error))
        return false;
    assert(ledger_counts(&dispatcher->folder->ledger, game->id));

    for (int seat = 1; seat <= 2; seat++)
        engine_logs_keep(dispatcher->logs, (LogName){game->id, game->attempt, seat},
                         game->identity.names[seat - 1],
                         dispatcher->folder->tournament.entries.count,
                         match_fault(match, seat) != NULL, game_runner_log(runner, seat));
    dispatcher->given_up_in_a_row = 0;
    dispatcher->events->on_recorded(dispatcher->owner, runner, record);
    return true;
}

static void on_game_done(void *owner, GameRunner *runner, const char *trouble)
{
    Worker *worker = owner;
    Dispatcher *dispatcher = worker->dispatcher;
    Error error;
    if (trouble ? note_host_failure(worker, trouble, &error)
                : record_game(dispatcher, runner, &error))
        fill_runners(dispatcher);
    else
        dispatcher->events->on_failed(dispatcher->owner, &error);
}

Dispatcher *dispatcher_open(uv_loop_t *loop, Folder *folder, BuiltEntries *built_entries, int jobs,
                            const DispatcherEvents *events, void *owner)
{
    Dispatcher *dispatcher = allocate(1, sizeof *dispatcher);
    *dispatcher = (Dispatcher){
        .folder = folder,
        .built_entries = built_entries,
        .events = events,
        .owner = owner,
        .workers = allocate((size_t)jobs, sizeof(Worker)),
        .worker_count = (size_t)jobs,
        .sync = log_sync_open(loop, folder),
        .logs = engine_logs_open(folder->path),
    };
    gethostname(dispatcher->host, sizeof dispatcher->host - 1);
    uv_timer_init(loop, &dispatcher->rest);
    dispatcher->rest.data = dispatcher;

    Cores cores = host_cores();
    for (size_t i = 0; i < dispatcher->worker_count; i++) {
        Worker *worker = &dispatcher->workers[i];
        worker->dispatcher = dispatcher;
        worker->runner = game_runner_open(loop, &folder->tournament.settings,
                                          cores.items[i % cores.count], on_game_done, worker);
    }
    free(cores.items);
    return dispatcher;
}

bool dispatcher_close(Dispatcher *dispatcher, Error *error)
{
    for (size_t i = 0; i < dispatcher->worker_count; i++)
        game_runner_close(dispatcher->workers[i].runner);
    free(dispatcher->workers);
    index_free(&dispatcher->given_up);
    engine_logs_close(dispatcher->logs);
    text_free(&dispatcher->record);
    close_and_free(&dispatcher->rest);
    return log_sync_close(dispatcher->sync, error);
}

void dispatcher_review(Dispatcher *dispatcher)
{
    for (Worker *worker = dispatcher->workers;
         worker < dispatcher->workers + dispatcher->worker_count; worker++) {
        BuiltEntry *const *built = game_runner_assignment(worker->runner)->built;
        if (has_game(worker) && !(built_entries_has(dispatcher->built_entries, built[0]) &&
                                  built_entries_has(dispatcher->built_entries, built[1]))) {
            game_runner_abandon(worker->runner);
            worker->will_retry = false;
        }
    }
    index_free(&dispatcher->given_up);
    dispatcher->next = 0;
    fill_runners(dispatcher);
}

const GameRunner *dispatcher_runner(const Dispatcher *dispatcher, size_t place)
{
    return place < dispatcher->worker_count ? dispatcher->workers[place].runner : NULL;
}
