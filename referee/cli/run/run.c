/* `referee run` and `referee resume`. */
#include "cli/run/run.h"

#include <stdlib.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/folder_arguments.h"
#include "cli/grade/publish.h"
#include "cli/run/briefing.h"
#include "cli/run/progress.h"
#include "cli/standings_table.h"
#include "run/session.h"

typedef struct {
    Session session;
    Progress progress;
    bool is_played_out; /* as far as this machine can */
} Run;

static void on_built(void *owner, const BuiltEntry *built)
{
    (void)built;
    Run *run = owner;
    run->progress.done += !run->session.dispatcher; /* later, the bar counts games */
}

static void on_ready(void *owner)
{
    Run *run = owner;
    Workload work = setup_workload(&run->session.setup);
    progress_begin(&run->progress,
                   work.lacking_questions > 0 ? "games and exam positions" : "games",
                   work.scheduled - work.lacking, work.scheduled);
    briefing_print(&run->session.setup, run->session.built_entries);
}

static void on_recorded(void *owner, const GameRunner *runner, const Text *record)
{
    (void)runner, (void)record;
    ((Run *)owner)->progress.done++;
}

static void on_scheduled(void *owner, bool is_new_stage)
{
    Run *run = owner;
    Workload work = setup_workload(&run->session.setup);
    run->progress.total = work.scheduled;
    run->progress.done = work.scheduled - work.lacking;
    if (is_new_stage)
        briefing_print_stage(&run->session.setup.folder);
}

static void on_idle(void *owner)
{
    Run *run = owner;
    Session *session = &run->session;
    run->is_played_out = true;
    session_stop(session, setup_workload(&session->setup).lacking > 0 ? STATUS_HOST : STATUS_DONE);
}

static void on_stop(void *owner)
{
    progress_close(&((Run *)owner)->progress);
}

static void suggest_replay(const Folder *folder)
{
    for (size_t i = 0; i < folder->schedule.count; i++) {
        GameId id = folder->schedule.items[i].id;
        if (!ledger_counts(&folder->ledger, id) ||
            ledger_find(&folder->ledger, id)->reason != REASON_RULES)
            continue;
        char *command = folder_command(folder, "replay");
        printf("\nList the games:  %s\nReplay one:      %s %s\n", command, command,
               game_id_label(id).text);
        free(command);
        return;
    }
}

static void conclude(const Session *session, Status status)
{
    const Setup *setup = &session->setup;
    Error reported; /* what we remember of a lost folder is not what is on the disk */
    if (!folder_check_in_place(&setup->folder, &reported))
        return;
    if (setup->options->dry_run || (setup->options->no_play && status == STATUS_DONE))
        return;
    if (session->dispatcher && status != STATUS_INTERRUPTED &&
        !setup->folder.tournament.grading.is_on) {
        standings_table_print(&setup->folder);
        suggest_replay(&setup->folder);
    }
    size_t lacking = setup_workload(setup).lacking;
    Shard shard = setup->folder.tournament.shard;
    if (lacking == 0 && shard.count > 1)
        console_note(
            "Shard %d/%d is complete. `referee merge OUT DIR...` joins it with the others.",
            shard.number, shard.count);
    /* The error has said what to mend in a rubric's opponent, or in the rules. */
    if (lacking == 0 || (status == STATUS_USAGE && setup->folder.tournament.grading.is_on))
        return;
    /* `resume` would play by the folder's copy, and fail again. */
    if (status == STATUS_USAGE && setup->folder.tournament.settings.game->source) {
        console_note("Mend the rules file, and give it to `referee run` again%s.",
                     setup->folder.ledger.results.count > 0
                         ? " with a new --out: the games here were played by the old one"
                         : "");
        return;
    }
    char *command = folder_command(&setup->folder, "resume");
    console_note("%s%zu game%s still to play, and nothing is lost. %s: %s",
                 status == STATUS_INTERRUPTED ? "Interrupted. " : "", lacking,
                 lacking == 1 ? " is" : "s are",
                 status == STATUS_HOST ? "Once the trouble is fixed, run" : "To go on, run",
                 command);
    free(command);
    if (status == STATUS_HOST && stages_have_begun(&setup->folder.stages))
        console_note("No stage is drawn until the one before is played. To start again without an "
                     "entry, give --from %s --drop NAME, with a new --out.",
                     setup->folder.path);
}

Status run_tournament(RunOptions options)
{
    static const SessionEvents events = {on_built,     on_ready, NULL,   on_recorded,
                                         on_scheduled, on_idle,  on_stop};
    Run run = {0};
    Session *session = &run.session;
    Error error;
    Status status;
    if (session_open(session, options.notifier, &events, &run, &error) &&
        session_set_up(session, &options, &error)) {
        progress_open(&run.progress, &session->loop.uv);
        session_update(session);
        if (!session->dispatcher && !session->is_stopped)
            progress_begin(&run.progress, "entries built", 0,
                           built_entries_builds_left(session->built_entries));
        status = session_run(session);
        const Tournament *tournament = &session->setup.folder.tournament;
        if (run.is_played_out && tournament->grading.is_on && tournament->shard.count <= 1)
            status = grades_publish(&session->setup);
        else
            conclude(session, status);
    } else {
        status = console_fail(&error);
    }
    session_close(session);
    run_options_free(&options);
    return status;
}

Status command_run(int argc, char **argv)
{
    return run_tournament(run_options_parse(argc, argv));
}

Status command_resume(int argc, char **argv)
{
    return run_tournament(resume_options_parse(argc, argv));
}
