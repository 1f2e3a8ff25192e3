/* `referee serve`: a run that stays up, watches its classes, and shows a site. */
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/run/run.h"
#include "intake/class_watch.h"
#include "run/session.h"
#include "tournament/folder_paths.h"

typedef struct {
    Session session;
    Server *server;
    ClassWatch *watch;
    bool has_scanned;
    bool is_awaiting_files;
    bool is_idle;
    Strings said; /* a scan repeats the notes of the one before */
} Daemon;

static Folder *folder_of(Daemon *daemon)
{
    return &daemon->session.setup.folder;
}

static void list_live_games(void *owner, LiveGames *games)
{
    const Dispatcher *dispatcher = ((Daemon *)owner)->session.dispatcher;
    const GameRunner *runner = NULL;
    for (size_t i = 0; dispatcher && (runner = dispatcher_runner(dispatcher, i)); i++) {
        const Assignment *game = game_runner_assignment(runner);
        const char *const *names = game->identity.names;
        if (game_runner_is_busy(runner))
            LIST_ADD(
                games,
                (LiveGame){game->id, {names[0], names[1]}, &game_runner_match(runner)->history});
    }
}

static const Program *find_program(void *owner, const char *name)
{
    Daemon *daemon = owner;
    const Entries *entries = &folder_of(daemon)->tournament.entries;
    const Entry *entry = entries_find(entries, name);
    if (!entry)
        return NULL;
    const BuiltEntry *built =
        built_entries_at(daemon->session.built_entries, (size_t)(entry - entries->items));
    return built->state == BUILT ? &built->program : NULL;
}

static void on_built(void *owner, const BuiltEntry *built)
{
    Daemon *daemon = owner;
    const Program *program = &built->program;
    if (!daemon->session.dispatcher)
        return;
    if (program_is_broken(program))
        console_note("%s is broken: %s", built->name, program->broken.detail);
    else
        console_note("%s is ready (%s)", built->name, program->language);
    server_entries_changed(daemon->server);
}

static void on_ready(void *owner)
{
    server_entries_changed(((Daemon *)owner)->server);
}

static void on_began(void *owner)
{
    Daemon *daemon = owner;
    daemon->is_idle = false;
    server_game_began(daemon->server);
}

static void on_recorded(void *owner, const GameRunner *runner, const Text *record)
{
    static const char *const scores[] = {"0-0", "1/2-1/2", "1-0", "0-1"}; /* from NO_WINNER up */
    const Assignment *game = game_runner_assignment(runner);
    const Match *match = game_runner_match(runner);
    console_note("game %s: %s %s %s (%s)", game_id_label(game->id).text, game->identity.names[0],
                 scores[match_winner(match) - NO_WINNER], game->identity.names[1],
                 reason_name(match_reason(match)));
    server_game_recorded(((Daemon *)owner)->server, game->id, record->data, record->length - 1);
}

static void on_idle(void *owner)
{
    Daemon *daemon = owner;
    if (daemon->is_idle || built_entries_builds_left(daemon->session.built_entries) > 0)
        return;
    daemon->is_idle = true;
    Workload work = setup_workload(&daemon->session.setup);
    console_note("%zu of %zu games are played. Waiting.", work.scheduled - work.lacking,
                 work.scheduled);
}

static void on_stop(void *owner)
{
    Daemon *daemon = owner;
    if (daemon->watch)
        class_watch_close(daemon->watch);
    if (daemon->server)
        server_close(daemon->server);
}

static void say_once(Daemon *daemon, Strings *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        if (!strings_contain(&daemon->said, notes->items[i]))
            console_note("%s", notes->items[i]);
    strings_free(&daemon->said);
    daemon->said = *notes;
    *notes = (Strings){0};
}

static void take_scan(Daemon *daemon, bool is_first)
{
    Setup *setup = &daemon->session.setup;
    bool has_changed = entry_changes_any(&setup->changes);
    entry_changes_report(&setup->changes, !(is_first && setup->folder.is_new));
    entry_changes_apply_roster(&setup->changes);
    if (has_changed)
        folder_reschedule(&setup->folder);
    Error error;
    if (!folder_store(&setup->folder, &error)) {
        session_stop(&daemon->session, console_fail(&error));
        return;
    }
    server_entries_changed(daemon->server);
    if (has_changed || is_first)
        session_update(&daemon->session);
}

/* Without an archive that is still arriving, we cannot tell which versions count. And a class that
 * was copied just before we started must not begin, and even end, without its newest entries. */
static bool must_await_files(const Daemon *daemon, const ClassScan *scan)
{
    bool lacks_founders = !daemon->has_scanned && scan->is_early && scan->unsettled.names.count > 0;
    return scan->is_read && (scan->unsettled.whole_class || lacks_founders);
}

static void on_scan(void *owner, ClassScan *scan)
{
    Daemon *daemon = owner;
    bool was_awaiting = daemon->is_awaiting_files;
    daemon->is_awaiting_files = must_await_files(daemon, scan);
    if (daemon->is_awaiting_files && !was_awaiting)
        console_note("The class has just changed. It is read once its files stop changing.");
    if (daemon->is_awaiting_files)
        return;
    bool is_first = !daemon->has_scanned;
    daemon->has_scanned = true;
    bool is_taken = scan->is_read &&
                    entry_changes_replace_class(&daemon->session.setup.changes, &scan->submissions,
                                                &scan->unsettled.names, &scan->error);
    if (!is_taken && !is_first)
        strings_add_owned(&scan->notes,
                          string_format("The entries stay as they are: %s", scan->error.message));
    say_once(daemon, &scan->notes);
    if (is_taken)
        take_scan(daemon, is_first);
    else if (is_first)
        session_stop(&daemon->session, console_fail(&scan->error));
}

static void announce(const Daemon *daemon, const RunOptions *options)
{
    if (options->server.anonymous)
        console_note("The key to the pseudonyms is %s/" PSEUDONYMS_KEY_FILE, options->out);
    if (options->server.anonymous && options->server.show_evidence)
        console_warn("--anonymous hides all evidence, so --show-evidence does nothing.");
    puts(server_url(daemon->server));
    fflush(stdout);
}

static bool start(Daemon *daemon, const RunOptions *options, Error *error)
{
    Session *session = &daemon->session;
    ServerSource source = {folder_of(daemon), daemon, list_live_games, find_program};
    daemon->server = server_open(&session->loop, &options->server, error);
    if (!daemon->server || !session_set_up(session, options, error) ||
        !server_start(daemon->server, &source, error))
        return false;
    announce(daemon, options);
    if (options->classes.count > 0)
        daemon->watch =
            class_watch_open(&session->loop, session->setup.store, options->classes.items,
                             options->classes.count, on_scan, daemon);
    else
        session_update(session);
    return true;
}

Status command_serve(int argc, char **argv)
{
    static const SessionEvents events = {on_built,    on_ready, on_began,
                                         on_recorded, on_idle,  on_stop};
    RunOptions options = serve_options_parse(argc, argv);
    if (!options.stays_up)
        return run_tournament(options);

    Daemon daemon = {0};
    Error error;
    if (!session_open(&daemon.session, &events, &daemon, &error) ||
        !start(&daemon, &options, &error))
        session_stop(&daemon.session, console_fail(&error));
    Status status = session_run(&daemon.session);
    if (status != STATUS_USAGE)
        console_note("Stopped. The same command goes on from here.");
    session_close(&daemon.session);
    strings_free(&daemon.said);
    run_options_free(&options);
    return status;
}
