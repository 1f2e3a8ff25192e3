#include "run/dispatcher.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/host.h"
#include "store/engine_logs.h"
#include "store/log_sync.h"
#include "tournament/record.h"

enum {
    TRIES_FOR_A_GAME = 3,
    REST_AFTER_SPOILING_MS = 250, /* a shortage often passes */
    MOST_GIVEN_UP_IN_A_ROW = 10,
};

/* A table, and the game that it must try again. */
typedef struct {
    Director *director;
    Table *table;
    int spoiled; /* times, of its present game */
    bool will_retry;
} Job;

struct Director {
    Folder *folder;
    Lineup *lineup;
    const DirectorEvents *events;
    void *owner;
    Job *jobs;
    size_t job_count;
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

static bool has_game(const Job *job)
{
    return table_is_busy(job->table) || job->will_retry;
}

static bool is_playable(const Director *director, const Pairing *pairing)
{
    if (!folder_lacks(director->folder, pairing) ||
        index_find(&director->given_up, pairing->id, NULL))
        return false;
    for (size_t i = 0; i < director->job_count; i++)
        if (has_game(&director->jobs[i]) &&
            table_assignment(director->jobs[i].table)->id == pairing->id)
            return false;
    return lineup_contender(director->lineup, pairing->entries[0])->state == BUILT &&
           lineup_contender(director->lineup, pairing->entries[1])->state == BUILT;
}

static void play(Job *job, Assignment assignment)
{
    Director *director = job->director;
    Line opening = tournament_opening(&director->folder->tournament, assignment.identity.round);
    job->will_retry = false;
    table_play(job->table, &assignment, &opening);
    director->events->on_began(director->owner);
}

static Assignment assignment_of(const Director *director, const Pairing *pairing)
{
    Assignment assignment = {
        .id = pairing->id,
        .attempt = ledger_next_attempt(&director->folder->ledger, pairing->id),
        .identity = pairing_identity(&director->folder->tournament, pairing),
    };
    /* A contender's strings outlast any change to the entries. */
    for (int i = 0; i < 2; i++) {
        Contender *contender = lineup_contender(director->lineup, pairing->entries[i]);
        assignment.contenders[i] = contender;
        assignment.identity.names[i] = contender->name;
        assignment.identity.fingerprints[i] = contender->fingerprint;
    }
    return assignment;
}

static void fill_tables(Director *director)
{
    const Schedule *schedule = &director->folder->schedule;
    bool is_idle = true;
    for (Job *job = director->jobs; job < director->jobs + director->job_count; job++) {
        for (; !has_game(job) && director->next < schedule->count; director->next++) {
            job->spoiled = 0;
            if (is_playable(director, &schedule->items[director->next]))
                play(job, assignment_of(director, &schedule->items[director->next]));
        }
        is_idle &= !has_game(job);
    }
    if (is_idle)
        director->events->on_idle(director->owner);
}

static void on_rested(uv_timer_t *timer)
{
    Director *director = timer->data;
    for (Job *job = director->jobs; job < director->jobs + director->job_count; job++)
        if (job->will_retry)
            play(job, *table_assignment(job->table));
}

static bool note_spoiled(Job *job, const char *trouble, Error *error)
{
    Director *director = job->director;
    const Assignment *game = table_assignment(job->table);
    job->will_retry = ++job->spoiled < TRIES_FOR_A_GAME;
    director->events->on_spoiled(director->owner, game, trouble, !job->will_retry);
    if (job->will_retry) {
        uv_timer_start(&director->rest, on_rested, REST_AFTER_SPOILING_MS, 0);
        return true;
    }
    index_set(&director->given_up, game->id, 0);
    return ++director->given_up_in_a_row < MOST_GIVEN_UP_IN_A_ROW ||
           fail_host(error, "%d games in a row could not be played", MOST_GIVEN_UP_IN_A_ROW);
}

static bool record_game(Director *director, Table *table, Error *error)
{
    const Assignment *game = table_assignment(table);
    const Match *match = table_match(table);
    Text *record = &director->record;
    text_truncate(record, 0);
    record_write_game(record, &game->identity, game->attempt, match, time(NULL), director->host);
    if (!folder_append(director->folder, record->data, record->length, error) ||
        !log_sync_request(director->sync, error))
        return false;

    for (int seat = 1; seat <= 2; seat++)
        engine_logs_keep(director->logs, (LogName){game->id, game->attempt, seat},
                         game->identity.names[seat - 1], director->folder->tournament.entries.count,
                         match_fault(match, seat) != NULL, table_log(table, seat));
    director->given_up_in_a_row = 0;
    director->events->on_recorded(director->owner, table, record);
    return true;
}

static void on_game_done(void *owner, Table *table, const char *trouble)
{
    Job *job = owner;
    Director *director = job->director;
    Error error;
    if (trouble ? note_spoiled(job, trouble, &error) : record_game(director, table, &error))
        fill_tables(director);
    else
        director->events->on_failed(director->owner, &error);
}

Director *director_open(uv_loop_t *loop, Folder *folder, Lineup *lineup, int jobs,
                        const DirectorEvents *events, void *owner)
{
    Director *director = allocate(1, sizeof *director);
    *director = (Director){
        .folder = folder,
        .lineup = lineup,
        .events = events,
        .owner = owner,
        .jobs = allocate((size_t)jobs, sizeof(Job)),
        .job_count = (size_t)jobs,
        .sync = log_sync_open(loop, folder),
        .logs = engine_logs_open(folder->path),
    };
    gethostname(director->host, sizeof director->host - 1);
    uv_timer_init(loop, &director->rest);
    director->rest.data = director;

    Cores cores = host_cores();
    for (size_t i = 0; i < director->job_count; i++) {
        Job *job = &director->jobs[i];
        job->director = director;
        job->table = table_open(loop, &folder->tournament.settings, cores.items[i % cores.count],
                                on_game_done, job);
    }
    free(cores.items);
    return director;
}

static void on_closed(uv_handle_t *handle)
{
    free(handle->data);
}

bool director_close(Director *director, Error *error)
{
    for (size_t i = 0; i < director->job_count; i++)
        table_close(director->jobs[i].table);
    free(director->jobs);
    index_free(&director->given_up);
    engine_logs_close(director->logs);
    text_free(&director->record);
    uv_close((uv_handle_t *)&director->rest, on_closed);
    return log_sync_close(director->sync, error);
}

void director_review(Director *director)
{
    for (Job *job = director->jobs; job < director->jobs + director->job_count; job++) {
        Contender *const *contenders = table_assignment(job->table)->contenders;
        if (has_game(job) && !(lineup_has(director->lineup, contenders[0]) &&
                               lineup_has(director->lineup, contenders[1]))) {
            table_abandon(job->table);
            job->will_retry = false;
        }
    }
    index_free(&director->given_up);
    director->next = 0;
    fill_tables(director);
}

const Table *director_table(const Director *director, size_t place)
{
    return place < director->job_count ? director->jobs[place].table : NULL;
}
