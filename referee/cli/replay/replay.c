#include <signal.h>
#include <stdlib.h>

#include "analysis/replayed_bank.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/grid.h"
#include "cli/replay/stepper.h"
#include "cli/replay/whole_log.h"
#include "run/folder_analysis.h"
#include "store/stored_game.h"

#define DEFAULT_BUDGET (20 * SECOND)

enum { KEY_BUDGET = 0x100 };

typedef struct {
    const char *directory, *id, *player;
    bool json, analyze, plain, verify;
    Nanos budget;
} ReplayArguments;

static void check_arguments(const ReplayArguments *arguments, const struct argp_state *state)
{
    arguments_need_folder(state, arguments->directory);
    if (arguments->verify && (arguments->id || arguments->player))
        argp_error(state, "--verify checks the whole log, so give it no game and no --player");
    else if (arguments->id && arguments->player)
        argp_error(state, "give either the id of a game or --player NAME");
    else if (!arguments->id && (arguments->json || arguments->analyze))
        argp_error(state, "%s needs the id of a game. `referee replay DIR` lists them",
                   arguments->json ? "--json" : "--analyze");
}

static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    ReplayArguments *arguments = state->input;
    Error error;
    switch (key) {
    case KEY_BUDGET:
        if (!parse_duration(text, &arguments->budget, &error))
            arguments_reject(state, "--budget", &error);
        arguments->analyze = true;
        return 0;
    case ARGP_KEY_ARG:
        if (arguments->id)
            argp_error(state, "give one folder and at most one game");
        *(arguments->directory ? &arguments->id : &arguments->directory) = text;
        return 0;
    case ARGP_KEY_END:
        check_arguments(arguments, state);
        return 0;
    default:
        return arguments_store(key, text, state);
    }
}

static const struct argp_option options[] = {
    {"player", STORED_IN(ReplayArguments, player), "NAME", 0, "List this entry's games only", 0},
    {"json", STORED_IN(ReplayArguments, json), NULL, 0,
     "Print the game's record, with the state after each move", 0},
    {"analyze", STORED_IN(ReplayArguments, analyze), NULL, 0,
     "Find each move's value, or ? if none is proved in time, and the deciding move", 0},
    {"budget", KEY_BUDGET, "T", 0, "Analyze for at most this long (default 20s)", 0},
    {"plain", STORED_IN(ReplayArguments, plain), NULL, 0, "Print every move, on a terminal too", 0},
    {"verify", STORED_IN(ReplayArguments, verify), NULL, 0,
     "Check every record; exit 1 and name each bad line", 0},
    {0},
};

static const struct argp argp = {
    .options = options,
    .parser = parse_argument,
    .args_doc = "DIR [--player NAME]\nDIR ID [--json] [--analyze]\nDIR --verify",
    .doc = "Lists the games of the tournament in DIR, or shows one. Any unique start of an ID will "
           "do. On a terminal, the arrow keys step through the game.\v"
           "Example:\n  referee replay results/link4 9f2c --analyze",
};

static bool analyze(const Folder *folder, const ReplayedGame *replay, Nanos budget,
                    Analysis *analysis, Error *error)
{
    if (console_is_terminal(stderr))
        console_note("Analyzing, for at most %s...", duration_label(budget).text);
    GameToSolve game = replayed_game_to_solve(replay);
    return folder_analyse(folder, &game, analysis, 1, &(AnalysisRequest){.budget = budget}, error);
}

/* Rules that fail may have spoiled any of it, so then none is printed. */
static Status print_if_true(const Game *game, Text *out)
{
    Error error;
    bool is_true = game_check(game, &error);
    if (is_true)
        text_print(out);
    text_free(out);
    return is_true ? STATUS_DONE : console_fail(&error);
}

/* After stepping, only the end is printed, and below the logs, so that it stays on the screen. */
static Status tell(const Story *story, bool is_stepped)
{
    int length = story->replay->history.length;
    int signal = 0;
    Error error;
    if (is_stepped && length > 0 && !stepper_run(story, &signal, &error))
        return console_fail(&error);
    if (signal && signal != SIGINT)
        raise(signal);
    if (signal)
        return STATUS_INTERRUPTED;

    Text out = {0};
    if (is_stepped)
        story_add_logs(story, &out);
    if (out.length > 0)
        text_add_char(&out, '\n');
    story_add_heading(story, &out);
    for (int ply = is_stepped || length == 0 ? length : 1; ply <= length; ply++) {
        text_add_char(&out, '\n');
        story_add_ply(story, ply, &out);
    }
    text_add_char(&out, '\n');
    story_add_ending(story, &out);
    if (!is_stepped)
        story_add_logs(story, &out);
    return print_if_true(story->replay->history.game, &out);
}

static Status print_json(const Folder *folder, ReplayedGame *replay, const Analysis *analysis)
{
    Text out = {0};
    replayed_bank_add_to_record(replay, &folder->tournament.settings);
    replayed_game_write(replay, analysis, &out);
    text_add_char(&out, '\n');
    return print_if_true(replay->history.game, &out);
}

static Status show_game(const Folder *folder, const ReplayArguments *arguments)
{
    Error error;
    const Result *result = folder_find_game(folder, arguments->id, &error);
    if (!result)
        return console_fail(&error);

    ReplayedGame replay;
    Analysis analysis = {0};
    char *why = result->voided ? stored_game_void_reason(folder, result->id, result->voided) : NULL;
    Story story = {folder, &replay, arguments->analyze ? &analysis : NULL, result->voided, why};
    Status status = STATUS_DONE;
    if (!stored_game_play(folder, result, &replay, &error) ||
        (arguments->analyze && !analyze(folder, &replay, arguments->budget, &analysis, &error)))
        status = console_fail(&error);
    else if (arguments->json)
        status = print_json(folder, &replay, story.analysis);
    else
        status = tell(&story, !arguments->plain && stepper_is_possible());
    free(why);
    analysis_free(&analysis);
    replayed_game_free(&replay);
    return status;
}

static Status replay_folder(Folder *folder, const ReplayArguments *arguments)
{
    Error error;
    if (arguments->verify) {
        bool is_sound = folder_open(folder, arguments->directory, FOLDER_READ, &error) &&
                        whole_log_verify(folder, &error);
        return is_sound ? STATUS_DONE : console_fail(&error);
    }
    if (!console_open_folder(folder, arguments->directory, FOLDER_READ, &error))
        return console_fail(&error);
    if (arguments->id)
        return show_game(folder, arguments);
    return whole_log_list(folder, arguments->player, &error) ? STATUS_DONE : console_fail(&error);
}

Status command_replay(int argc, char **argv)
{
    ReplayArguments arguments = {.budget = DEFAULT_BUDGET};
    arguments_parse(&argp, argc, argv, &arguments);
    Folder folder;
    Status status = replay_folder(&folder, &arguments);
    folder_close(&folder);
    return status;
}
