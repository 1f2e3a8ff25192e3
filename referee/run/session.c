#include "run/session.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/run/briefing.h"

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

static void fail(void *owner, const Error *error)
{
    session_stop(owner, console_fail(error));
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
    session->given_up += is_given_up;
    console_warn("game %s (%s against %s) %s, through no fault of theirs: %s",
                 game_id_label(game->id).text, game->identity.names[0], game->identity.names[1],
                 is_given_up ? "is left unplayed" : "will be tried again", trouble);
}

static void on_idle(void *owner)
{
    Session *session = owner;
    session->events->on_idle(session->owner);
}

static void begin_play(Session *session)
{
    static const DispatcherEvents events = {on_began, on_recorded, on_host_failure, on_idle, fail};
    Setup *setup = &session->setup;
    session->events->on_ready(session->owner);
    briefing_print(setup, session->built_entries);
    if (setup->options->dry_run || setup->options->no_play) {
        session_stop(session, STATUS_DONE);
        return;
    }
    session->dispatcher = dispatcher_open(&session->loop, &setup->folder, session->built_entries,
                                          setup->jobs, &events, session);
    dispatcher_review(session->dispatcher);
}

static void go_on(Session *session)
{
    Setup *setup = &session->setup;
    bool is_all_built = built_entries_builds_left(session->built_entries) == 0;
    Error error;
    if (is_all_built && !setup->options->dry_run && !folder_store(&setup->folder, &error))
        fail(session, &error);
    else if (session->dispatcher)
        dispatcher_review(session->dispatcher);
    else if (is_all_built)
        begin_play(session);
}

static void on_built(void *owner, const BuiltEntry *built, const Error *build_error)
{
    Session *session = owner;
    if (build_error && !session->dispatcher) {
        fail(session, build_error);
        return;
    }

    /* One late submission in a language that the host lacks must not take the site down. */
    if (build_error)
        console_warn("%s (It waits, and loses no game.)", build_error->message);
    else
        session->events->on_built(session->owner, built);
    go_on(session);
}

/* A dry run builds only what it has just copied; the folder tells how the rest did. */
static void build_what_is_needed(Session *session)
{
    const Setup *setup = &session->setup;
    const Folder *folder = &setup->folder;
    const Entries *entries = &folder->tournament.entries;
    for (size_t i = 0; i < entries->count; i++) {
        bool is_unknown = !entries->items[i].language;
        if (setup->options->dry_run ? is_unknown && setup_has_copy(setup, &entries->items[i])
                                    : is_unknown || setup->options->stays_up)
            built_entries_build(session->built_entries, i);
    }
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

static void on_signal(uv_signal_t *handle, int number)
{
    Session *session = handle->data;
    bool is_orderly = session->setup.options->stays_up && number == SIGTERM;
    session_stop(session, is_orderly ? STATUS_DONE : STATUS_INTERRUPTED);
}

/* Setting up is safe to cut short at any point. */
static void quit_at_once(int number)
{
    (void)number;
    _exit(STATUS_INTERRUPTED);
}

bool session_open(Session *session, const SessionEvents *events, void *owner, Error *error)
{
    *session = (Session){.events = events, .owner = owner};
    signal(SIGINT, quit_at_once);
    signal(SIGPIPE, SIG_IGN);
    int failure = uv_loop_init(&session->loop);
    session->loop.data = failure ? NULL : session;
    return !failure ||
           fail_host(error, "cannot start: %s. Raise `ulimit -n`", uv_strerror(failure));
}

bool session_set_up(Session *session, const RunOptions *options, Error *error)
{
    Setup *setup = &session->setup;
    if (!build_queue_check_threads(error) || !setup_open(setup, options, error))
        return false;
    session->built_entries = built_entries_open(
        &session->loop, setup->store, &setup->folder.tournament, setup->jobs, on_built, session);
    for (size_t i = 0; i < options->classes.count; i++)
        built_entries_keep_private(session->built_entries, options->classes.items[i]);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction present;
        sigaction(stop_signals[i], NULL, &present);
        uv_signal_init(&session->loop, &session->signals[i]);
        session->signals[i].data = session;
        if (present.sa_handler != SIG_IGN) /* as under nohup */
            uv_signal_start(&session->signals[i], on_signal, stop_signals[i]);
    }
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
        session->status = console_fail(&error);
    if (!session->built_entries)
        return;
    built_entries_close(session->built_entries);
    /* They stay on, so that a second Ctrl-C cannot change the exit code. */
    for (size_t i = 0; i < COUNT_OF(session->signals); i++)
        uv_unref((uv_handle_t *)&session->signals[i]);
}

Status session_run(Session *session)
{
    if (session->loop.data)
        uv_run(&session->loop, UV_RUN_DEFAULT);
    return session->status;
}

void session_close(Session *session)
{
    for (size_t i = 0; session->built_entries && i < COUNT_OF(session->signals); i++)
        uv_close((uv_handle_t *)&session->signals[i], NULL);
    if (session->loop.data) {
        uv_run(&session->loop, UV_RUN_DEFAULT);
        uv_loop_close(&session->loop);
    }
    setup_close(&session->setup);
}
