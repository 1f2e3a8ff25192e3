/* `referee serve`: a run that stays up, watches its classes, and shows a site. */
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/run/briefing.h"
#include "cli/run/links_briefing.h"
#include "cli/run/run.h"
#include "run/class_updates.h"
#include "tournament/folder_paths.h"

typedef struct {
    Session session;
    Server *server;
    ClassUpdates classes;
    HandIn *hand_in;
    bool is_idle;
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

static void warn(const Error *failure)
{
    console_warn("a page of the site cannot be shown: %s", failure->message);
}

static void on_built(void *owner, const BuiltEntry *built)
{
    Daemon *daemon = owner;
    const Program *program = &built->program;
    if (!daemon->session.dispatcher)
        return;
    const Entry *entry = entries_find(&folder_of(daemon)->tournament.entries, built->name);
    bool is_news = entry && !entry_was_uploaded(entry); /* an upload's check has told more */
    if (is_news && program_is_broken(program))
        console_note("%s is broken: %s", built->name, program->broken.detail);
    else if (is_news && built->state == BUILT)
        console_note("%s is ready (%s)", built->name, program->language);
    server_entries_changed(daemon->server);
}

static void on_entries_stored(void *owner)
{
    server_entries_changed(((Daemon *)owner)->server);
}

static void on_ready(void *owner)
{
    Daemon *daemon = owner;
    server_entries_changed(daemon->server);
    briefing_print(&daemon->session.setup, daemon->session.built_entries);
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

static void on_scheduled(void *owner, bool is_new_stage)
{
    Daemon *daemon = owner;
    server_entries_changed(daemon->server);
    if (is_new_stage)
        briefing_print_stage(folder_of(daemon));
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
    class_updates_close(&daemon->classes);
    if (daemon->server)
        server_close(daemon->server);
    if (daemon->hand_in)
        hand_in_close(daemon->hand_in);
}

static void announce(const Daemon *daemon, const RunOptions *options, const ServerOptions *site)
{
    if (site->privacy.anonymous)
        console_note("The key to the pseudonyms is %s/" PSEUDONYMS_KEY_FILE, options->out);
    if (site->privacy.anonymous && site->privacy.show_evidence)
        console_warn("--anonymous hides all evidence, so --show-evidence does nothing.");
    links_briefing_print(daemon->hand_in, options->out, server_address(daemon->server));
    puts(server_address(daemon->server)->url);
    fflush(stdout);
}

static bool start(Daemon *daemon, const RunOptions *options, const ServerOptions *site,
                  Error *error)
{
    Session *session = &daemon->session;
    daemon->server = server_open(&session->loop.uv, site, error);
    if (!daemon->server || !session_set_up(session, options, error))
        return false;
    const char *url = server_address(daemon->server)->visitors_url;
    if (options->submit &&
        !(daemon->hand_in = hand_in_open(session, url, on_entries_stored, error)))
        return false;
    ServerSource source = {folder_of(daemon), daemon, list_live_games,
                           find_program,      warn,   daemon->hand_in};
    if (!server_start(daemon->server, &source, error))
        return false;
    announce(daemon, options, site);
    if (options->classes.count > 0)
        class_updates_open(&daemon->classes, session, on_entries_stored);
    else
        session_update(session);
    return true;
}

Status command_serve(int argc, char **argv)
{
    static const SessionEvents events = {on_built,     on_ready, on_began, on_recorded,
                                         on_scheduled, on_idle,  on_stop};
    ServerOptions site;
    RunOptions options = serve_options_parse(argc, argv, &site);
    if (!options.stays_up)
        return run_tournament(options);

    Daemon daemon = {0};
    Error error;
    if (!session_open(&daemon.session, options.notifier, &events, &daemon, &error) ||
        !start(&daemon, &options, &site, &error))
        session_fail(&daemon.session, &error);
    Status status = session_run(&daemon.session);
    if (status == STATUS_DONE || status == STATUS_INTERRUPTED)
        console_note("Stopped. The same command goes on from here.");
    session_close(&daemon.session);
    run_options_free(&options);
    return status;
}
