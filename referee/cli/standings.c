#include <stdlib.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/folder_arguments.h"
#include "cli/grid.h"
#include "cli/standings_table.h"
#include "tournament/standings_export.h"

enum { KEY_JSON = 0x100, KEY_CSV, KEY_EXCEL };

typedef struct {
    const char *directory;
    int format; /* a key, or 0 for the table */
    bool for_excel;
} StandingsArguments;

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    StandingsArguments *arguments = state->input;
    switch (key) {
    case KEY_EXCEL:
        arguments->for_excel = true;
        key = KEY_CSV;
        /* fall through */
    case KEY_JSON:
    case KEY_CSV:
        if (arguments->format && arguments->format != key)
            argp_error(state, "give either --json or --csv, which --excel implies");
        arguments->format = key;
        return 0;
    case ARGP_KEY_ARG:
        if (arguments->directory)
            argp_error(state, "give one folder. `referee merge` joins several");
        arguments->directory = text;
        return 0;
    case ARGP_KEY_END:
        arguments_need_folder(state, arguments->directory);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option options[] = {
    {"json", KEY_JSON, NULL, 0, "Print one JSON object", 0},
    {"csv", KEY_CSV, NULL, 0, "Print CSV, for a spreadsheet", 0},
    {"excel", KEY_EXCEL, NULL, 0, "The same with a byte order mark, which Excel needs for accents",
     0},
    {0},
};

static const struct argp argp = {
    .options = options,
    .parser = parse_argument,
    .args_doc = "DIR",
    .doc = "Prints the standings of the tournament in DIR, finished or not: points, tie-break, "
           "Elo rating, and each entry's faults.\v"
           "Example:\n  referee standings results/link4 --csv > standings.csv",
};

static size_t count_played(const Folder *folder)
{
    size_t played = 0;
    for (size_t i = 0; i < folder->schedule.count; i++)
        played += ledger_counts(&folder->ledger, folder->schedule.items[i].id);
    return played;
}

static void print_export(const Folder *folder, const StandingsArguments *arguments)
{
    PlayedGames games = ledger_played_games(&folder->ledger, &folder->schedule);
    Standings standings =
        standings_make(&folder->tournament, &folder->stages, &folder->schedule, &games);
    standings.answered = count_played(folder) - games.count;
    Text out = {0};
    if (arguments->format == KEY_JSON) {
        standings_write_json(&standings, true, &out);
        text_add_char(&out, '\n');
    } else {
        text_add(&out, arguments->for_excel ? "\xEF\xBB\xBF" : "");
        standings_write_csv(&standings, &out);
    }
    text_print(&out);
    standings_free(&standings);
    free(games.items);
}

static void warn_if_unfinished(const Folder *folder)
{
    size_t played = count_played(folder);
    size_t scheduled =
        folder->schedule.count + schedule_games_to_come(&folder->tournament, &folder->stages);
    if (played == scheduled)
        return;
    Shard shard = folder->tournament.shard;
    char *command = folder_command(folder, "resume");
    fflush(stdout);
    if (shard.count > 1)
        console_warn("this is only shard %d/%d, with %zu of the %zu games. `referee merge` joins "
                     "the shards.",
                     shard.number, shard.count, played, scheduled);
    else
        console_warn("only %zu of the %zu games are played. Unless a run is still going, this "
                     "plays the rest: %s",
                     played, scheduled, command);
    free(command);
}

Status command_standings(int argc, char **argv)
{
    StandingsArguments arguments = {0};
    arguments_parse(&argp, argc, argv, &arguments);

    Folder folder;
    Error error;
    bool opened = console_open_folder(&folder, arguments.directory, FOLDER_READ, &error);
    if (opened && arguments.format)
        print_export(&folder, &arguments);
    else if (opened)
        standings_table_print(&folder);
    if (opened && arguments.format != KEY_JSON)
        warn_if_unfinished(&folder);
    folder_close(&folder);
    return opened ? STATUS_DONE : console_fail(&error);
}
