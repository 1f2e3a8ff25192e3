#include "run/setup.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "intake/class.h"
#include "os/files.h"
#include "os/host.h"
#include "player/warden_client.h"
#include "run/course.h"
#include "run/dispatcher.h"
#include "run/format_options.h"
#include "run/grading_setup.h"
#include "run/hand_in/options.h"
#include "run/rubric_opponents.h"
#include "run/stored_settings.h"
#include "submission/stored_copy.h"
#include "tournament/folder_paths.h"
#include "warden/build_access.h"

enum { DESCRIPTORS_OF_OUR_OWN = 24, DESCRIPTORS_FOR_AN_ENGINE = 6 };

static bool open_folder(Setup *setup, Error *error)
{
    const RunOptions *options = setup->options;
    if (!options->game || path_exists_in(options->out, TOURNAMENT_FILE))
        return folder_open_and_warn(&setup->folder, options->out,
                                    options->dry_run ? FOLDER_READ : FOLDER_WRITE,
                                    options->notifier, error);
    setup->folder = (Folder){.path = string_copy(options->out), .is_new = true, .log = -1};
    return true;
}

/* Only once the command line is known to be good, so that a mistake leaves nothing behind. */
static bool create_folder(Setup *setup, Error *error)
{
    Folder *folder = &setup->folder;
    Tournament tournament = folder->tournament;
    folder->tournament = (Tournament){0};
    folder_close(folder);
    /* Engines that are other users must pass through the folders that we make above it. */
    if (wardens_rely_on_modes())
        umask(S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH);
    bool existed = path_exists(setup->options->out);
    bool is_open = folder_open_and_warn(folder, setup->options->out, FOLDER_CREATE,
                                        setup->options->notifier, error) &&
                   (folder->is_new || fail_host(error,
                                                "another referee has just made %s. Run the "
                                                "same command again to join it",
                                                folder->path));
    setup->made_folder = is_open && !existed;
    /* On a shared machine, the seed, the exam and the grades are not for other accounts. */
    if (setup->made_folder && tournament.grading.is_on && chmod(folder->path, S_IRWXU) != 0)
        is_open = fail_host(error, "cannot make %s private: %m", folder->path);
    tournament_free(&folder->tournament);
    folder->tournament = tournament;
    return is_open;
}

static bool open_store(Setup *setup, Error *error)
{
    if (setup->options->dry_run)
        return (setup->store = directory_make_temporary(error)) != NULL;
    if (setup->folder.is_new && !create_folder(setup, error))
        return false;
    setup->store = realpath(setup->folder.path, NULL);
    if (!setup->store)
        return fail_host(error, "cannot open %s: %m", setup->folder.path);
    return !wardens_rely_on_modes() || build_access_close_store(setup->store, error);
}

/* `serve` takes its classes in as it watches them. */
static bool add_classes(Setup *setup, Error *error)
{
    const RunOptions *options = setup->options;
    if (options->stays_up)
        return true;
    Entries submissions = {0};
    Strings notes = {0};
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < options->classes.count; i++)
        is_fine =
            intake_class(setup->store, options->classes.items[i], &submissions, &notes, error);
    for (size_t i = 0; i < notes.count; i++)
        options->notifier->note("%s", notes.items[i]);
    strings_free(&notes);
    entry_changes_add_class(&setup->changes, &submissions);
    return is_fine;
}

static bool check_entries(const Setup *setup, Error *error)
{
    const Tournament *tournament = &setup->folder.tournament;
    if (!tournament_check_size(tournament, error) ||
        !format_options_check_entries(tournament, error))
        return false;
    const RunOptions *options = setup->options;
    bool may_be_empty = options->stays_up
                            ? options->classes.count > 0 || options->submit || !setup->folder.is_new
                            : !setup->folder.is_new;
    if (tournament->grading.is_on)
        return grading_check_entries(&tournament->entries, error);
    if (may_be_empty || tournament_game_count(tournament) > 0)
        return true;
    if (tournament_has_opponents(tournament))
        return fail_usage(error,
                          "nobody is left to play the --against entries. Name another entry, "
                          "or a --class");
    return fail_usage(error,
                      "a tournament needs two entries, and this one has %zu. Add one of ours, "
                      "such as @random or @depth4",
                      tournament->entries.count);
}

static int choose_jobs(const RunOptions *options, const Settings *settings)
{
    int wanted = options->jobs ? options->jobs : host_usable_cores();
    int for_a_job = DESCRIPTORS_FOR_AN_ENGINE *
                    ((settings->reuse ? KEPT_ENGINES : 2) + (settings->game->source != NULL));
    int most = (host_descriptor_limit() - DESCRIPTORS_OF_OUR_OWN) / for_a_job;
    if (wanted <= most || wanted == 1)
        return wanted;
    most = most > 1 ? most : 1;
    options->notifier->warn(
        "the limit on open files allows only %d game%s at once. Raise `ulimit -n` for more.", most,
        plural(most));
    return most;
}

static void warn_of_unseen_edits(const RunOptions *options, const Folder *folder)
{
    const Entries *entries = &folder->tournament.entries;
    for (size_t i = 0; i < folder->schedule.count; i++) {
        const Pairing *pairing = &folder->schedule.items[i];
        for (int seat = 0; seat < 2; seat++) {
            const Entry *entry = &entries->items[pairing->entries[seat]];
            if (entry->kind != ENTRY_COMMAND || !ledger_counts(&folder->ledger, pairing->id))
                continue;
            options->notifier->note(
                "Stored games of --cmd entries, such as %s, are reused: edits to what a "
                "command runs go unseen. `referee void DIR --player NAME` has them played "
                "again.",
                entry->name);
            return;
        }
    }
}

static bool update_entries(Setup *setup, Error *error)
{
    const RunOptions *options = setup->options;
    EntryChanges *changes = &setup->changes;
    Tournament *tournament = &setup->folder.tournament;
    changes->stages = &setup->folder.stages;
    entry_changes_drop(changes, &setup->earlier.folder.tournament.entries);
    if (!course_update_files(changes, setup->store, error) ||
        !earlier_tournament_take(&setup->earlier, changes, setup->store, error) ||
        !entry_changes_add_named(changes, setup->store, error) ||
        (options->grading && !rubric_opponents_update(changes, setup->store, error)) ||
        !add_classes(setup, error) || !entry_changes_mark_opponents(changes, error) ||
        !check_entries(setup, error))
        return false;
    setup->has_new_entries = entry_changes_any(changes) || options->classes.count > 0;
    entry_changes_report(changes, !setup->folder.is_new);
    if (!entry_students_match(&changes->students, error))
        return false;
    tournament_set_rounds(tournament, tournament->rounds);
    if (!game_check(tournament->settings.game, error) ||
        (options->grading && !grading_prepare(changes, error)))
        return false;
    if (options->game || setup->has_new_entries)
        folder_reschedule(&setup->folder);
    warn_of_unseen_edits(options, &setup->folder);
    return true;
}

bool setup_open(Setup *setup, const RunOptions *options, Error *error)
{
    *setup = (Setup){.options = options};
    Folder *folder = &setup->folder;
    if (!open_folder(setup, error) || !grading_check_folder(options, folder, error) ||
        !format_options_apply(options, folder, error) ||
        !earlier_tournament_open(&setup->earlier, options, error) ||
        !stored_settings_apply(options, &setup->earlier, folder, error) ||
        !hand_in_options_check(options, folder, error) ||
        !earlier_tournament_apply(&setup->earlier, options, folder, error) ||
        !entry_changes_open(&setup->changes, options, &folder->tournament, error) ||
        (options->grading && !rubric_opponents_check(&setup->changes, error)) ||
        !stored_settings_check_sandbox(options, folder, error) || !open_store(setup, error) ||
        !update_entries(setup, error))
        return false;
    if (options->dry_run)
        stored_copies_borrow(setup->store, options->out);
    setup->jobs = choose_jobs(options, &folder->tournament.settings);
    if (!options->dry_run &&
        !(entry_students_store(&setup->changes.students, error) &&
          (!options->grading ||
           folder_write_file(folder, RUBRIC_FILE, options->grading->rubric, error)) &&
          folder_store(folder, error)))
        return false;
    setup->made_folder = false;
    return true;
}

void setup_close(Setup *setup)
{
    if (setup->store && (setup->options->dry_run || setup->made_folder))
        tree_remove(setup->store);
    free(setup->store);
    entry_changes_close(&setup->changes);
    earlier_tournament_close(&setup->earlier);
    folder_close(&setup->folder);
}

Workload setup_workload(const Setup *setup)
{
    const Folder *folder = &setup->folder;
    size_t to_come = schedule_games_to_come(&folder->tournament, &folder->stages);
    Workload workload = {to_come, to_come, 0};
    for (size_t i = 0; i < folder->schedule.count; i++) {
        const Pairing *pairing = &folder->schedule.items[i];
        bool is_lacking = folder_lacks(folder, pairing);
        workload.scheduled += shard_has(folder->tournament.shard, pairing->id);
        workload.lacking += is_lacking;
        workload.lacking_questions += is_lacking && pairing_is_exam(pairing);
    }
    return workload;
}
