#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/folder_arguments.h"
#include "store/stored_game.h"
#include "tournament/record.h"

enum { KEY_PLAYER = 0x100 };
enum { LONGEST_WHY = 1000 };

typedef struct {
    const char *directory;
    char **ids;
    int id_count;
    const char *player, *why;
    bool faults_only, redraw;
} VoidArguments;

static void check_arguments(const VoidArguments *arguments, const struct argp_state *state)
{
    arguments_need_folder(state, arguments->directory);
    if (arguments->faults_only && !arguments->player)
        argp_error(state, "--faults needs --player NAME");
    else if ((arguments->id_count > 0) == (arguments->player != NULL))
        argp_error(state, "give either the ids of games or --player NAME");
    else if (strlen(arguments->why) > LONGEST_WHY)
        argp_error(state, "--why: keep it within %d bytes", LONGEST_WHY);
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    VoidArguments *arguments = state->input;
    switch (key) {
    case KEY_PLAYER:
        if (arguments->player)
            argp_error(state, "give --player once, and repeat the command for another entry");
        arguments->player = text;
        return 0;
    case ARGP_KEY_ARGS:
        arguments->directory = state->argv[state->next];
        arguments->ids = state->argv + state->next + 1;
        arguments->id_count = state->argc - state->next - 1;
        return 0;
    case ARGP_KEY_END:
        check_arguments(arguments, state);
        return 0;
    default:
        return arguments_store(key, text, state);
    }
}

static const struct argp_option options[] = {
    {"player", KEY_PLAYER, "NAME", 0, "Void every game of this entry", 0},
    {"faults", STORED_IN(VoidArguments, faults_only), NULL, 0,
     "With --player: only the games in which it faulted", 0},
    {"why", STORED_IN(VoidArguments, why), "TEXT", 0, "The reason, to keep in the log", 0},
    {"redraw", STORED_IN(VoidArguments, redraw), NULL, 0,
     "In a Swiss or a knockout: let the later stages go, to be drawn again", 0},
    {0},
};

static const struct argp argp = {
    .options = options,
    .parser = parse_argument,
    .args_doc = "DIR ID...\nDIR --player NAME [--faults]",
    .doc = "Voids games: their records stay in the log but stop counting, and `referee resume` "
           "plays them again. Any unique start of an ID will do.\v"
           "Example:\n  referee void results/link4 --player greedy --faults --why 'disk was full'",
};

typedef LIST_OF(GameId) GameIds;

static bool choose_by_id(const Folder *folder, const VoidArguments *arguments, GameIds *chosen,
                         Error *error)
{
    for (int i = 0; i < arguments->id_count; i++) {
        const Result *result = folder_find_game(folder, arguments->ids[i], error);
        if (!result)
            return fail_within(error, "nothing was voided");
        if (!result_counts(result))
            console_note("Game %s is void already.", game_id_label(result->id).text);
        else if (!stored_game_is_scheduled(folder, result->id))
            console_note("Game %s is no longer scheduled, as %s changed. It is played again only "
                         "if they change back.",
                         game_id_label(result->id).text,
                         folder->tournament.drawn_format ? "earlier results"
                                                         : "the entries or --games");
        LIST_ADD(chosen, result->id);
    }
    return true;
}

/* A stage that is drawn again, or a tie that is level again, would bring these back. */
static void choose_unscheduled(const Folder *folder, const VoidArguments *arguments,
                               const char *name, GameIds *chosen)
{
    Index scheduled = {0};
    for (size_t i = 0; i < folder->schedule.count; i++)
        index_set(&scheduled, folder->schedule.items[i].id, i);
    for (size_t i = 0; i < folder->ledger.results.count; i++) {
        const Result *result = &folder->ledger.results.items[i];
        if (!result_counts(result) || index_find(&scheduled, result->id, NULL))
            continue;
        ReplayedGame replay;
        bool is_read = stored_game_read(folder, result, &replay, &(Error){0});
        for (int seat = 1; is_read && seat <= 2; seat++)
            if (string_equal(replay.players[seat - 1], name) &&
                (!arguments->faults_only || result_is_fault_of(result, seat)))
                LIST_ADD(chosen, result->id);
        replayed_game_free(&replay);
    }
    index_free(&scheduled);
}

static bool choose_by_player(const Folder *folder, const VoidArguments *arguments, GameIds *chosen,
                             Error *error)
{
    size_t place = 0;
    if (!folder_find_player(folder, arguments->player, &place, error))
        return false;
    PlayedGames games = ledger_all_played(&folder->ledger, &folder->schedule);
    for (size_t i = 0; i < games.count; i++)
        if (arguments->faults_only ? played_game_is_fault_of(games.items[i], place)
                                   : pairing_seat(games.items[i].pairing, place) != 0)
            LIST_ADD(chosen, games.items[i].result->id);
    free(games.items);
    if (folder->tournament.drawn_format)
        choose_unscheduled(folder, arguments, folder->tournament.entries.items[place].name, chosen);
    return true;
}

static Label stages_label(int first, int last)
{
    Label label;
    if (first == last)
        snprintf(label.text, sizeof label.text, "stage %d", first);
    else
        snprintf(label.text, sizeof label.text, "stages %d %s %d", first,
                 first + 1 == last ? "and" : "to", last);
    return label;
}

/* The later stages were drawn from these results. */
static bool check_later_stages(const Folder *folder, const GameIds *chosen, bool may_go,
                               Error *error)
{
    int last = (int)folder->stages.drawn.count;
    int earliest = last;
    for (size_t i = 0; i < chosen->count; i++) {
        int stage = stored_game_stage(folder, chosen->items[i]);
        if (stage > 0 && stage < earliest && ledger_counts(&folder->ledger, chosen->items[i]))
            earliest = stage;
    }
    int64_t games = 0;
    for (size_t i = 0; i < folder->schedule.count; i++)
        games += folder->schedule.items[i].stage > earliest &&
                 ledger_counts(&folder->ledger, folder->schedule.items[i].id);
    return may_go || earliest == last ||
           fail_usage(error,
                      "nothing was voided: %s followed from stage %d, and would go, with %d played "
                      "game%s. To go ahead, add --redraw",
                      stages_label(earliest + 1, last).text, earliest, (int)games, plural(games));
}

static void report_later_stages(const Folder *folder)
{
    int kept = (int)folder->ledger.stages.count;
    int last = (int)folder->stages.drawn.count;
    if (kept < last)
        printf(
            "That draws %s again. Where the same pair meets in the same stage, its games stand.\n",
            stages_label(kept + 1, last).text);
}

static bool void_games(Folder *folder, const GameIds *chosen, const char *why, Error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < chosen->count; i++) {
        const Result *result = ledger_find(&folder->ledger, chosen->items[i]);
        if (!result_counts(result))
            continue;
        Text line = {0};
        record_write_void(&line, result->id, result->attempt, stored_game_stage(folder, result->id),
                          why, time(NULL));
        bool appended = folder_append(folder, line.data, line.length, error);
        text_free(&line);
        if (!appended)
            return fail_within(error, "only %zu of %zu games were voided", count, chosen->count);
        count++;
    }
    if (!folder_sync(folder, error))
        return false;

    char *command = folder_command(folder, "resume");
    if (count > 0)
        printf("Voided %zu game%s. To play %s again: %s\n", count, plural((int64_t)count),
               count == 1 ? "it" : "them", command);
    else
        puts("There was no game to void.");
    free(command);
    report_later_stages(folder);
    return true;
}

Status command_void(int argc, char **argv)
{
    VoidArguments arguments = {.why = ""};
    arguments_parse(&argp, argc, argv, &arguments);

    Folder folder;
    Error error;
    GameIds chosen = {0};
    bool done = console_open_folder(&folder, arguments.directory, FOLDER_WRITE, &error) &&
                (arguments.player ? choose_by_player(&folder, &arguments, &chosen, &error)
                                  : choose_by_id(&folder, &arguments, &chosen, &error)) &&
                check_later_stages(&folder, &chosen, arguments.redraw, &error) &&
                void_games(&folder, &chosen, arguments.why, &error);
    free(chosen.items);
    folder_close(&folder);
    return done ? STATUS_DONE : console_fail(&error);
}
