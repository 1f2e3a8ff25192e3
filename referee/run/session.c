#include "run/session.h"

#include <stdlib.h>
#include <unistd.h>

#include "os/now.h"
#include "os/pinned_folder.h"
#include "run/next_stage.h"
#include "run/retry_wait.h"
#include "run/rubric_opponents.h"
#include "run/waiting_entry.h"
#include "tournament/seeding.h"

enum { TICK_MS = 500 };

static void on_signal(void *owner, int number)
{
    Session *session = owner;
    bool is_orderly = session->setup.options->stays_up && number == SIGTERM;
    session_stop(session, is_orderly ? STATUS_DONE : STATUS_INTERRUPTED);
}

bool session_stop_if_disturbed(Session *session)
{
    Error error;
    if (event_loop_signal())
        on_signal(session, event_loop_signal());
    else if (!session->is_stopped && !folder_check_in_place(&session->setup.folder, &error))
        session_stop(session, session->notifier->fail(&error));
    return session->is_stopped;
}

static void on_tick(uv_timer_t *timer)
{
    Session *session = timer->data;
    if (!session_stop_if_disturbed(session) && session->retry_at &&
        monotonic_now() > session->retry_at) {
        session->retry_at = 0;
        session_update(session);
    }
}

/* A host may be mended while we stay up. Each try that changes nothing doubles the wait. */
static void plan_retry(Session *session)
{
    if (session->retry_at)
        return;
    session->retry_wait = next_retry_wait(session->retry_wait);
    session->retry_at = monotonic_now() + session->retry_wait;
}

static void say_once_why_play_waits(Session *session, const Error *error, const char *outcome)
{
    if (session->said_of_wait != hash_string(error->message))
        session->notifier->warn("%s.%s", error->message, outcome);
    session->said_of_wait = hash_string(error->message);
}

static void pause_play(Session *session, const Error *error)
{
    say_once_why_play_waits(session, error,
                            " Games wait, and are tried again. Uploads are still taken.");
    Error ignored; /* a game that did not reach the disk is played again after a restart */
    if (session->dispatcher)
        dispatcher_close(session->dispatcher, &ignored);
    session->dispatcher = NULL;
    plan_retry(session);
}

void session_fail(Session *session, const Error *error)
{
    if (session->built_entries && session_stop_if_disturbed(session))
        return;
    if (session->has_begun && session->setup.options->submit)
        pause_play(session, error);
    else
        session_stop(session, session->notifier->fail(error));
}

static void on_failed(void *owner, const Error *error)
{
    session_fail(owner, error);
}

static void on_began(void *owner)
{
    Session *session = owner;
    if (session->events->on_began)
        session->events->on_began(session->owner);
}

static void on_recorded(void *owner, const GameRunner *runner, const Text *record)
{
    Session *session = owner;
    session->events->on_recorded(session->owner, runner, record);
}

static void on_host_failure(void *owner, const Assignment *game, const char *trouble,
                            bool is_given_up)
{
    Session *session = owner;
    Error lost;
    if (event_loop_signal() || !folder_check_in_place(&session->setup.folder, &lost))
        return; /* we are about to stop, and to say why */
    session->notifier->warn(
        "game %s (%s against %s) %s no fault of theirs: %s", game_id_label(game->id).text,
        game->identity.names[0], game->identity.names[1],
        is_given_up ? "is left unplayed, through" : "will be tried again, since this may be",
        trouble);
}

/* A daemon waits for a field, and says so once. */
static void report_lacking_field(Session *session, const Error *error)
{
    if (!session->setup.options->stays_up)
        session_fail(session, error);
    else
        say_once_why_play_waits(session, error, "");
}

/* False when there is nothing more to play, and the session is still up. */
static bool schedule_more(Session *session)
{
    if (built_entries_builds_left(session->built_entries) > 0)
        return false;
    Error error;
    NextGames next = next_stage_schedule(&session->setup.folder, &error);
    if (next == NEXT_HAS_FAILED) {
        session_fail(session, &error);
    } else if (next == NEXT_LACKS_FIELD) {
        report_lacking_field(session, &error);
    } else if (next != NEXT_IS_NOTHING) {
        session->events->on_scheduled(session->owner, next == NEXT_IS_A_STAGE);
        dispatcher_review(session->dispatcher);
        return true;
    }
    return session->is_stopped;
}

static void on_idle(void *owner)
{
    Session *session = owner;
    if (session_stop_if_disturbed(session) || schedule_more(session))
        return;
    if (session->setup.options->stays_up && setup_workload(&session->setup).lacking > 0)
        plan_retry(session);
    else
        session->retry_at = session->retry_wait = 0;
    session->events->on_idle(session->owner);
}

static void begin_play(Session *session)
{
    static const DispatcherEvents events = {on_began, on_recorded, on_host_failure, on_idle,
                                            on_failed};
    Setup *setup = &session->setup;
    if (!session->has_begun)
        session->events->on_ready(session->owner);
    Error error;
    if (!rubric_opponents_check_built(&setup->folder.tournament.entries, &error)) {
        session_fail(session, &error);
        return;
    }
    if (setup->options->dry_run || setup->options->no_play) {
        session_stop(session, STATUS_DONE);
        return;
    }
    session->has_begun = true;
    session->dispatcher = dispatcher_open(&session->loop.uv, &setup->folder, session->built_entries,
                                          setup->jobs, &events, session);
    if (setup->options->submit) /* or a student's tenth version would find no room left */
        dispatcher_keep_latest_logs(session->dispatcher);
    dispatcher_review(session->dispatcher);
}

static void go_on(Session *session)
{
    Setup *setup = &session->setup;
    bool is_all_built = built_entries_builds_left(session->built_entries) == 0;
    Error error;
    if (is_all_built && !setup->options->dry_run && !folder_store(&setup->folder, &error))
        session_fail(session, &error);
    else if (session->dispatcher)
        dispatcher_review(session->dispatcher);
    else if (is_all_built)
        begin_play(session);
}

/* One submission that the host cannot build must neither take the site down nor keep it down. */
static bool may_wait(const Session *session, const Entry *entry, const Error *build_error)
{
    bool is_submission = entry && entry->kind == ENTRY_FILES;
    return session->has_begun || (session->setup.options->stays_up && is_submission &&
                                  build_error->status == STATUS_HOST);
}

static void on_built(void *owner, const BuiltEntry *built, const Error *build_error)
{
    Session *session = owner;
    if (session_stop_if_disturbed(session))
        return;
    Entry *entry = entries_find(&session->setup.folder.tournament.entries, built->name);
    if (build_error && !may_wait(session, entry, build_error)) {
        session_fail(session, build_error);
        return;
    }
    if (built_entries_has(session->built_entries, built))
        waiting_entry_note(entry, build_error, session->notifier);
    session->events->on_built(session->owner, built);
    go_on(session);
}

/* Before a draw, that tells who is in the field. */
static bool starts_each(const Setup *setup)
{
    return setup->options->dry_run ||
           (setup->folder.tournament.drawn_format && !stages_have_begun(&setup->folder.stages));
}

/* Those that were left out are not built again, and so keep the reason. */
static void build_field(Session *session)
{
    const Setup *setup = &session->setup;
    const EntryPlaces *field = &setup->folder.stages.seeding;
    bool is_needed = setup->options->stays_up || setup_workload(setup).lacking > 0;
    for (size_t i = 0; is_needed && i < field->count; i++)
        built_entries_build(session->built_entries, field->items[i]);
}

static void build_what_is_needed(Session *session)
{
    const Setup *setup = &session->setup;
    const Folder *folder = &setup->folder;
    const Entries *entries = &folder->tournament.entries;
    if (stages_have_begun(&folder->stages)) {
        build_field(session);
        return;
    }
    /* Entries that join a daemon together play as each is built, so this order shows too. */
    EntryPlaces order = seeding_by_lot(&folder->tournament);
    for (size_t i = 0; i < order.count; i++)
        if (!entries->items[order.items[i]].language || starts_each(setup) ||
            setup->options->stays_up)
            built_entries_build(session->built_entries, order.items[i]);
    free(order.items);
    for (size_t i = 0; !setup->options->dry_run && i < folder->schedule.count; i++) {
        const Pairing *pairing = &folder->schedule.items[i];
        for (int seat = 0; seat < 2 && folder_lacks(folder, pairing); seat++)
            built_entries_build(session->built_entries, pairing->entries[seat]);
    }
}

void session_update(Session *session)
{
    built_entries_refresh(session->built_entries);
    build_what_is_needed(session);
    go_on(session);
}

/* Setting up is safe to cut short at any point. */
static void quit_at_once(int number)
{
    (void)number;
    _exit(STATUS_INTERRUPTED);
}

bool session_open(Session *session, const Notifier *notifier, const SessionEvents *events,
                  void *owner, Error *error)
{
    *session = (Session){.notifier = notifier, .events = events, .owner = owner};
    signal(SIGINT, quit_at_once);
    return event_loop_open(&session->loop, error);
}

bool session_set_up(Session *session, const RunOptions *options, Error *error)
{
    Setup *setup = &session->setup;
    if (!build_queue_check_threads(error) || !setup_open(setup, options, error)) {
        if (pinned_folder_is_lost())
            folder_check_in_place(&setup->folder, error); /* for its better message */
        return false;
    }
    Tournament *tournament = &setup->folder.tournament;
    session->built_entries = built_entries_open(&session->loop.uv, setup->store, tournament,
                                                setup->jobs, on_built, session);
    built_entries_set_options(session->built_entries,
                              &(BuildOptions){.course_files = tournament->course_files,
                                              .readable = tournament->readable,
                                              .classes = options->classes,
                                              .starts_each = starts_each(setup)});
    waiting_entries_forget(&tournament->entries);
    uv_timer_init(&session->loop.uv, &session->tick);
    session->tick.data = session;
    uv_timer_start(&session->tick, on_tick, TICK_MS, TICK_MS);
    session->loop.on_signal = on_signal;
    session->loop.owner = session;
    event_loop_catch_signals(&session->loop);
    return true;
}

void session_stop(Session *session, Status status)
{
    if (session->is_stopped)
        return;
    session->is_stopped = true;
    session->status = status;
    session->events->on_stop(session->owner);
    Error error;
    if (session->dispatcher && !dispatcher_close(session->dispatcher, &error))
        session->status = session->notifier->fail(&error);
    if (session->built_entries) {
        built_entries_close(session->built_entries);
        uv_close((uv_handle_t *)&session->tick, NULL);
    }
    event_loop_let_end(&session->loop);
}

Status session_run(Session *session)
{
    if (session->loop.is_open)
        uv_run(&session->loop.uv, UV_RUN_DEFAULT);
    return session->status;
}

void session_close(Session *session)
{
    event_loop_close(&session->loop);
    setup_close(&session->setup);
}
