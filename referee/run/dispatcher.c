#include "run/dispatcher.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "builder/game_programs.h"
#include "os/event_loop.h"
#include "os/host.h"
#include "run/retries.h"
#include "run/rubric_opponents.h"
#include "store/engine_logs.h"
#include "store/log_sync.h"
#include "tournament/record.h"

enum {
    RETRY_DELAY_MS = 250, /* for wardens to leave; and a shortage often passes */
    MOST_GIVEN_UP_IN_A_ROW = 10,
};

struct Dispatcher {
    Folder *folder;
    BuiltEntries *built_entries;
    const DispatcherEvents *events;
    void *owner;
    LIST_OF(GameRunner *) runners; /* one for each of --jobs */
    size_t next;                   /* place in the schedule */
    int lent_jobs;
    Retries retries;
    uv_timer_t rest;
    LogSync *sync;
    EngineLogs *logs;
    Text record;
    RecordHost host;
};

bool folder_lacks(const Folder *folder, const Pairing *pairing)
{
    return shard_has(folder->tournament.shard, pairing->id) &&
           !ledger_counts(&folder->ledger, pairing->id);
}

static bool are_built(BuiltEntry *const built[2])
{
    return built[0]->state == BUILT && built[1]->state == BUILT;
}

static bool is_playable(const Dispatcher *dispatcher, const Pairing *pairing)
{
    if (!folder_lacks(dispatcher->folder, pairing))
        return false;
    for (size_t i = 0; i < dispatcher->runners.count; i++)
        if (game_runner_is_busy(dispatcher->runners.items[i]) &&
            game_runner_assignment(dispatcher->runners.items[i])->id == pairing->id)
            return false;
    BuiltEntry *built[] = {built_entries_at(dispatcher->built_entries, pairing->entries[0]),
                           built_entries_at(dispatcher->built_entries, pairing->entries[1])};
    return are_built(built) && !retries_hold_back(&dispatcher->retries, pairing->id, built);
}

static bool is_any_game_on(const Dispatcher *dispatcher)
{
    for (size_t i = 0; i < dispatcher->runners.count; i++)
        if (game_runner_is_busy(dispatcher->runners.items[i]))
            return true;
    return false;
}

static void play(Dispatcher *dispatcher, GameRunner *runner, Assignment assignment)
{
    game_runner_play(runner, &assignment);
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
        assignment.built[i] = built;
        if (!assignment_has_seat(&assignment, i + 1))
            continue;
        assert(string_equal(built->name, assignment.identity.names[i]));
        assignment.identity.names[i] = built->name;
        assignment.identity.fingerprints[i] = built->fingerprint;
    }
    return assignment;
}

static void start_new_games(Dispatcher *dispatcher)
{
    const Schedule *schedule = &dispatcher->folder->schedule;
    for (int i = 0; i < MAX(dispatcher->retries.jobs - dispatcher->lent_jobs, 1); i++) {
        GameRunner *runner = dispatcher->runners.items[i];
        for (; !game_runner_is_busy(runner) && dispatcher->next < schedule->count;
             dispatcher->next++)
            if (is_playable(dispatcher, &schedule->items[dispatcher->next]))
                play(dispatcher, runner,
                     assignment_of(dispatcher, &schedule->items[dispatcher->next]));
    }
    if (is_any_game_on(dispatcher))
        return;
    dispatcher->retries.jobs = (int)dispatcher->runners.count; /* later games may find more room */
    dispatcher->events->on_idle(dispatcher->owner);
}

static void on_rested(uv_timer_t *timer);

/* A retry waits until nothing else runs. The end of each build brings us back here. */
static void go_on(Dispatcher *dispatcher)
{
    uv_timer_stop(&dispatcher->rest);
    if (dispatcher->retries.queue.count == 0) {
        start_new_games(dispatcher);
    } else if (!is_any_game_on(dispatcher)) {
        for (size_t i = 0; i < dispatcher->runners.count; i++)
            game_runner_abandon(dispatcher->runners.items[i]);
        if (dispatcher->retries.queue.items[0].lacked_files)
            built_entries_repair(dispatcher->built_entries);
        if (built_entries_builds_left(dispatcher->built_entries) == 0)
            uv_timer_start(&dispatcher->rest, on_rested, RETRY_DELAY_MS, 0);
    }
}

static void on_rested(uv_timer_t *timer)
{
    Dispatcher *dispatcher = timer->data;
    Assignment game = dispatcher->retries.queue.items[0].game;
    if (are_built(game.built)) {
        play(dispatcher, dispatcher->runners.items[0], game);
        return;
    }
    retries_give_up_first(&dispatcher->retries);
    dispatcher->events->on_host_failure(dispatcher->owner, &game,
                                        "an entry could not be built again", true);
    go_on(dispatcher);
}

static bool record_game(Dispatcher *dispatcher, GameRunner *runner, Error *error)
{
    const Assignment *game = game_runner_assignment(runner);
    const Match *match = game_runner_match(runner);
    Text *record = &dispatcher->record;
    assert(!ledger_counts(&dispatcher->folder->ledger, game->id));
    text_truncate(record, 0);
    record_write_game(record, &game->identity, game->attempt, match, time(NULL), &dispatcher->host);
    if (!folder_append(dispatcher->folder, record->data, record->length, error) ||
        !log_sync_request(dispatcher->sync, error))
        return false;
    assert(ledger_counts(&dispatcher->folder->ledger, game->id));

    for (int seat = 1; seat <= 2; seat++)
        if (assignment_has_seat(game, seat))
            engine_logs_keep(dispatcher->logs, (LogName){game->id, game->attempt, seat},
                             game->identity.names[seat - 1],
                             dispatcher->folder->tournament.entries.count,
                             match_fault(match, seat) != NULL, game_runner_log(runner, seat));
    dispatcher->events->on_recorded(dispatcher->owner, runner, record);
    return true;
}

/* Some failures say nothing of the other player, and would only be repeated in every game. */
static bool check_own_engines(const Dispatcher *dispatcher, GameRunner *runner, Error *error)
{
    const Assignment *game = game_runner_assignment(runner);
    for (int seat = 1; seat <= 2; seat++) {
        const Fault *fault = match_fault(game_runner_match(runner), seat);
        if (!fault)
            continue;
        const BuiltEntry *built = game->built[seat - 1];
        const Entry *entry = entries_find(&dispatcher->folder->tournament.entries, built->name);
        if (!engine_check_fault(game->identity.settings->game, &built->program, fault,
                                text_string(game_runner_log(runner, seat)), error) ||
            (entry && fault->reason == REASON_NO_START &&
             !rubric_opponent_check(entry, fault->detail, error)))
            return false;
    }
    return true;
}

static void on_game_done(void *owner, GameRunner *runner)
{
    Dispatcher *dispatcher = owner;
    if (game_runner_rules_failure(runner)) {
        dispatcher->events->on_failed(dispatcher->owner, game_runner_rules_failure(runner));
        return;
    }
    Error error;
    GameFate fate = retries_judge(&dispatcher->retries, runner, &error);
    if (fate != GAME_STANDS)
        dispatcher->events->on_host_failure(dispatcher->owner, game_runner_assignment(runner),
                                            error.message, fate == GAME_IS_GIVEN_UP);
    bool can_go_on = fate == GAME_STANDS
                         ? check_own_engines(dispatcher, runner, &error) &&
                               record_game(dispatcher, runner, &error)
                         : dispatcher->retries.given_up_in_a_row < MOST_GIVEN_UP_IN_A_ROW ||
                               fail_within(&error, "%d games in a row could not be played",
                                           MOST_GIVEN_UP_IN_A_ROW);
    if (can_go_on)
        go_on(dispatcher);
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
        .retries.jobs = jobs,
        .sync = log_sync_open(loop, folder),
        .logs = engine_logs_open(folder->path),
    };
    gethostname(dispatcher->host.name, sizeof dispatcher->host.name - 1);
    dispatcher->host.lacks_schedstat = !host_counts_waiting();
    uv_timer_init(loop, &dispatcher->rest);
    dispatcher->rest.data = dispatcher;

    Cores cores = host_cores();
    for (size_t i = 0; i < (size_t)jobs; i++)
        LIST_ADD(&dispatcher->runners,
                 game_runner_open(loop, &folder->tournament.settings, cores.items[i % cores.count],
                                  on_game_done, dispatcher));
    free(cores.items);
    return dispatcher;
}

bool dispatcher_close(Dispatcher *dispatcher, Error *error)
{
    for (size_t i = 0; i < dispatcher->runners.count; i++)
        game_runner_close(dispatcher->runners.items[i]);
    free(dispatcher->runners.items);
    retries_free(&dispatcher->retries);
    engine_logs_close(dispatcher->logs);
    text_free(&dispatcher->record);
    close_and_free(&dispatcher->rest);
    return log_sync_close(dispatcher->sync, error);
}

void dispatcher_review(Dispatcher *dispatcher)
{
    for (size_t i = 0; i < dispatcher->runners.count; i++) {
        GameRunner *runner = dispatcher->runners.items[i];
        if (game_runner_is_busy(runner) &&
            !assignment_is_current(game_runner_assignment(runner), dispatcher->built_entries))
            game_runner_abandon(runner);
    }
    retries_review(&dispatcher->retries, dispatcher->built_entries);
    dispatcher->next = 0;
    go_on(dispatcher);
}

void dispatcher_lend_jobs(Dispatcher *dispatcher, int count)
{
    bool has_more = count < dispatcher->lent_jobs;
    dispatcher->lent_jobs = count;
    if (has_more && is_any_game_on(dispatcher))
        go_on(dispatcher);
}

void dispatcher_keep_latest_logs(Dispatcher *dispatcher)
{
    engine_logs_keep_latest(dispatcher->logs);
}

const GameRunner *dispatcher_runner(const Dispatcher *dispatcher, size_t place)
{
    return place < dispatcher->runners.count ? dispatcher->runners.items[place] : NULL;
}
