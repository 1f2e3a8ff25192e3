#include "run/stored_settings.h"

#include <stdlib.h>
#include <sys/random.h>

#include "os/files.h"
#include "player/guards.h"
#include "rules/options.h"
#include "rules_process/games.h"
#include "rules_process/rules_check.h"
#include "run/course.h"
#include "run/hand_in/options.h"
#include "tournament/folder_paths.h"

#define OPENINGS_FILE_LIMIT ((size_t)(4 * MIB))

static bool fail_different(const Folder *folder, const char *difference, Error *error)
{
    return fail_usage(error,
                      "the tournament in %s has %s. To go on with it, keep its settings; to "
                      "start another, name a new folder with --out",
                      folder->path, difference);
}

static bool has_other_rules(const RunOptions *options, const Folder *folder)
{
    const Game *stored = folder->tournament.settings.game;
    return !folder->is_new && options->game && options->game != stored && options->game->source &&
           stored->source && string_equal(options->game->name, stored->name);
}

/* A rules file that has been mended may take the place of one by which nothing was played. */
static bool takes_new_rules(const RunOptions *options, const Folder *folder)
{
    return has_other_rules(options, folder) && folder->ledger.results.count == 0;
}

static void replace_rules(const RunOptions *options, Tournament *tournament)
{
    if (options->submit) { /* its students have been told the options */
        settings_move_to_game(&tournament->settings, options->game);
    } else {
        tournament->settings.game = options->game;
        tournament->settings.options = options_preset(options->game);
    }
    strings_free(&tournament->openings);
    strings_free(&tournament->given_openings);
    questions_free(&tournament->grading.exam.questions);
    tournament->grading.exam = (Exam){0};
}

/* Ours can change with a release, and a stored tournament must still go on. */
static bool keeps_own_rules(const RunOptions *options, const Folder *folder)
{
    bool keeps = has_other_rules(options, folder) && !names_rules_file(options->game_word);
    if (keeps)
        options->notifier->note("This tournament goes on by its own rules for %s, which are in "
                                "%s/" RULES_COPY_FILE ". For ours, name a new folder with --out.",
                                options->game->name, folder->path);
    return keeps;
}

/* Whoever knows the seed can work out the exam and the openings; and a student who prints their
 * engine's seed, who is behind a pseudonym. */
static bool keep_seed_secret(const RunOptions *options, const Folder *folder, Settings *wanted,
                             Error *error)
{
    if (!folder->is_new) {
        wanted->seed = folder->tournament.settings.seed;
        return true;
    }
    if (options->shard.count > 1 && !given_settings_have_seed(&options->settings))
        return fail_usage(error, "each shard would draw a secret seed of its own, and so another "
                                 "exam. Give them all one --seed: a long number that students "
                                 "cannot guess");
    uint64_t bits = 0;
    if (getentropy(&bits, sizeof bits) != 0)
        return fail_host(error, "cannot draw a secret seed: %m. Give one with --seed");
    wanted->seed = (int64_t)(bits % MAX_SEED);
    return true;
}

static bool apply_settings(const RunOptions *options, const EarlierTournament *earlier,
                           Folder *folder, bool has_new_game, Error *error)
{
    Settings *stored = &folder->tournament.settings;
    bool is_same_game = !folder->is_new && (!options->game || options->game == stored->game ||
                                            keeps_own_rules(options, folder));
    if (!is_same_game && has_other_rules(options, folder) && options->submit)
        return fail_usage(error,
                          "%s has changed since the games in %s were played. To keep the links "
                          "and the uploads, move its " LOG_FILE " away and start again. The "
                          "practice games are then played by the new rules",
                          options->game_word, folder->path);
    if (!is_same_game && has_other_rules(options, folder))
        return fail_usage(error,
                          "%s has changed since the games in %s were played. To play by the new "
                          "rules, name a new folder with --out. To go on by the old ones, use "
                          "`referee resume` on that folder",
                          options->game_word, folder->path);
    Settings wanted = is_same_game ? *stored : earlier_tournament_preset(earlier, options->game);
    if (((options->grading || options->submit) &&
         !keep_seed_secret(options, folder, &wanted, error)) ||
        !settings_apply(&options->settings, &wanted, error))
        return false;
    if (has_new_game)
        *stored = wanted;
    if (has_new_game && !game_is_shipped(wanted.game))
        return rules_check(wanted.game, &wanted.options, CHECK_BRIEFLY, &(RulesSummary){0}, error);

    Text difference = {0};
    bool is_same = !settings_differ(stored, &wanted, &difference) ||
                   fail_different(folder, text_string(&difference), error);
    text_free(&difference);
    return is_same;
}

static bool read_openings(const char *path, const Settings *settings, Strings *openings,
                          Error *error)
{
    Text file = {0};
    bool is_read = file_read(path, OPENINGS_FILE_LIMIT, &file, error) &&
                   (openings_parse(settings, text_string(&file), file.length, openings, error) ||
                    fail_within(error, "--openings %s", path));
    text_free(&file);
    return is_read;
}

static bool apply_openings(const char *path, Folder *folder, bool has_new_game, Error *error)
{
    Tournament *tournament = &folder->tournament;
    if (has_new_game)
        return read_openings(path, &tournament->settings, &tournament->given_openings, error);
    Strings openings = {0};
    const char *difference = tournament->given_openings.count > 0
                                 ? "other --openings"
                                 : "openings from its seed, not from --openings";
    bool is_same = read_openings(path, &tournament->settings, &openings, error) &&
                   (strings_equal(&openings, &tournament->given_openings) ||
                    fail_different(folder, difference, error));
    strings_free(&openings);
    return is_same;
}

/* --games stands in for the rubric's number until --rubric is given again. */
static void apply_rubric_rounds(const RunOptions *options, Tournament *tournament)
{
    Grading *grading = &tournament->grading;
    if (options->rounds > 0 || options->grading->rubric_path)
        grading->has_given_games = options->rounds > 0;
    if (!grading->has_given_games)
        tournament->rounds = options->grading->rounds;
}

bool stored_settings_apply(const RunOptions *options, const EarlierTournament *earlier,
                           Folder *folder, Error *error)
{
    Tournament *tournament = &folder->tournament;
    tournament->is_by_lot |= folder->is_new;
    bool has_new_game = folder->is_new || takes_new_rules(options, folder);
    if (has_new_game && !folder->is_new)
        replace_rules(options, tournament);
    if (!apply_settings(options, earlier, folder, has_new_game, error) ||
        !course_add_readable(&options->settings.course, &tournament->readable, error) ||
        (options->openings && !apply_openings(options->openings, folder, has_new_game, error)))
        return false;
    if (options->rounds > 0 && options->rounds < tournament->rounds)
        options->notifier->note(
            "--games is lowered from %d to %d. The later rounds stay in the log, and count "
            "again with --games %d.",
            2 * tournament->rounds, 2 * options->rounds, 2 * tournament->rounds);
    if (options->rounds > 0 || folder->is_new)
        tournament->rounds = options->rounds > 0 ? options->rounds : 1;
    if (options->grading)
        apply_rubric_rounds(options, tournament);
    size_t given = tournament->given_openings.count;
    if (options->openings && given > (size_t)tournament->rounds && !tournament->drawn_format)
        options->notifier->note(
            "Only the first %d of the %zu openings will be played; --games %zu plays them all.",
            tournament->rounds, given, 2 * given);
    if (options->shard.count > 0)
        tournament->shard = options->shard;
    return true;
}

/* The folder names those that held for every game in it. */
static void record_guards(const Guards *guards, Folder *folder)
{
    Strings *recorded = &folder->tournament.guards;
    if (folder->ledger.results.count == 0) {
        strings_free(recorded);
        for (size_t i = 0; i < guards->all.count; i++)
            strings_add(recorded, guards->all.items[i].name);
    }
    Strings always = {0};
    for (size_t i = 0; i < recorded->count; i++)
        if (guards_hold(guards, recorded->items[i]))
            strings_add(&always, recorded->items[i]);
    strings_free(recorded);
    *recorded = always;
}

/* Of NAME=PATH, the path. What is no file at all, such as @random, does no harm. */
static Words named_paths(const RunOptions *options)
{
    Words paths = {0};
    for (size_t i = 0; i < options->named.count; i++) {
        const char *argument = options->named.items[i].argument;
        const char *equals = path_exists(argument) ? NULL : strchr(argument, '=');
        if (options->named.items[i].as != NAMED_COMMAND)
            LIST_ADD(&paths, equals ? equals + 1 : argument);
    }
    if (options->from)
        LIST_ADD(&paths, options->from);
    return paths;
}

bool stored_settings_check_sandbox(const RunOptions *options, Folder *folder, Error *error)
{
    GuardedPaths paths = {.results = options->out,
                          .classes = options->classes,
                          .entries = named_paths(options),
                          .roster = options->roster,
                          .teams = options->teams,
                          .readable = &folder->tournament.readable,
                          .is_dry_run = options->dry_run,
                          .is_unconfined = !folder->tournament.settings.sandbox};
    Guards guards;
    bool can_run = guards_try(&paths, &guards, error) &&
                   (!options->submit || hand_in_check_guards(&guards, error));
    if (can_run && guards.warning)
        options->notifier->warn("%s", guards.warning);
    if (can_run)
        record_guards(&guards, folder);
    guards_free(&guards);
    free(paths.entries.items);
    return can_run;
}
