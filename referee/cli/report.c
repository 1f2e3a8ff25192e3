/* `referee report`: the site, as files that open from disk. */
#include <stdlib.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/run/progress.h"
#include "os/files.h"
#include "os/now.h"
#include "site/report_analyses.h"
#include "site/report_folder.h"
#include "site/static_site.h"
#include "tournament/folder_paths.h"

enum { KEY_ANALYSIS = 0x100, KEY_NO_ANALYSIS };
enum { NAMED_OMISSIONS = 10, PRESET_BUDGET = -1 };

typedef struct {
    const char *folder;
    const char *out;
    Privacy privacy;
    Nanos analysis;
} ReportArguments;

static const struct argp_option options[] = {
    {"out", STORED_IN(ReportArguments, out), "SITE", 0,
     "The folder to write. An earlier report in it is replaced", 0},
    {"anonymous", STORED_IN(ReportArguments, privacy.anonymous), NULL, 0,
     "Show pseudonyms, and no text that engines wrote", 0},
    {"show-evidence", STORED_IN(ReportArguments, privacy.show_evidence), NULL, 0,
     "Show what faulty engines and builds wrote", 0},
    {"analysis", KEY_ANALYSIS, "T", 0,
     "The most time for solving games, deciding moves first (default 1m; 10s for a rules file)", 0},
    {"no-analysis", KEY_NO_ANALYSIS, NULL, 0, "Solve none; charts show the engines' own scores", 0},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    ReportArguments *arguments = state->input;
    Error error;
    switch (key) {
    case KEY_ANALYSIS:
        if (!parse_duration(text, &arguments->analysis, &error))
            arguments_reject(state, "--analysis", &error);
        return 0;
    case KEY_NO_ANALYSIS:
        arguments->analysis = 0;
        return 0;
    case ARGP_KEY_ARG:
        if (arguments->folder)
            argp_error(state, "name one tournament folder. The folder to write goes after --out");
        arguments->folder = text;
        return 0;
    case ARGP_KEY_END:
        arguments_need_folder(state, arguments->folder);
        if (!arguments->out || !*arguments->out)
            argp_error(state, "name the folder to write, such as --out site");
        return 0;
    default:
        return arguments_store(key, text, state);
    }
}

static const struct argp report_argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "DIR --out SITE",
    .doc = "Writes a tournament's standings, crosstable, entry pages and replays as a site that "
           "opens from disk, and can be uploaded to a course page.\v"
           "Example:\n  referee report results/link4 --out site --anonymous",
};

typedef struct {
    Progress bar;
    size_t games;
    Nanos deadline;
    SolveCounts counts;
} Solving;

static void show_progress(void *context, SolveCounts counts)
{
    Solving *solving = context;
    Progress *bar = &solving->bar;
    bool are_decided = counts.decided == solving->games;
    if (are_decided && solving->counts.decided < solving->games)
        progress_begin(bar, "games solved in full", counts.solved, solving->games);
    solving->counts = counts;
    bar->done = are_decided ? counts.solved : counts.decided;
    /* The bar must not foretell an end that the budget will cut short. */
    Nanos now = monotonic_now();
    double share_of_time = (double)(now - bar->began) / (double)(solving->deadline - bar->began);
    bar->done_before = (double)bar->done < share_of_time * (double)bar->total ? bar->done : 0;
}

static void tell_what_is_left(const Solving *solving, const Game *game)
{
    SolveCounts counts = solving->counts;
    if (counts.solved == solving->games)
        return;
    console_note(
        "Time ran out. Of the %zu games that have moves, %zu have their deciding move, and "
        "%zu are solved in full. The next report goes on from there, and --analysis gives "
        "it longer.",
        solving->games, counts.decided, counts.solved);
    if (game->source)
        console_note("This game has no solver, so a search proves only moves near the end. The "
                     "others show the engines' own scores.");
}

/* A report without exact charts is still worth having, so a failure here is only a warning. */
static void analyse(const Folder *folder, const Snapshot *snapshot, Nanos budget,
                    Solutions *solutions)
{
    Solving solving = {.games = report_analyses_count(snapshot),
                       .deadline = monotonic_now() + budget};
    uv_loop_t loop;
    if (solving.games == 0)
        return;
    if (uv_loop_init(&loop) < 0) {
        console_warn("cannot analyze: too many files are open. Raise `ulimit -n`");
        return;
    }
    console_note("Solving %zu game%s, for up to %s...", solving.games,
                 plural((int64_t)solving.games), duration_label(budget).text);
    progress_open(&solving.bar, &loop);
    progress_begin(&solving.bar, "deciding moves found", 0, solving.games);
    AnalysisRequest request = {budget, false, &loop, show_progress, &solving, &console_notifier};
    Error error;
    bool is_done = report_analyses_run(folder, snapshot, &request, solutions, &error);
    progress_close(&solving.bar);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    if (is_done)
        tell_what_is_left(&solving, folder->tournament.settings.game);
    else
        console_warn("%s", error.message);
}

static void warn_of(const Omissions *omissions)
{
    const Strings *replays = &omissions->replays;
    for (size_t i = 0; i < replays->count && i < NAMED_OMISSIONS; i++)
        console_warn("%s", replays->items[i]);
    if (replays->count > 0)
        console_warn("left out %zu replay%s. `referee replay DIR --verify` names each bad line",
                     replays->count, plural((int64_t)replays->count));
    if (omissions->pictures.count == 0)
        return;
    console_warn("%s", omissions->pictures.items[0]);
    console_warn("so some replays may show the state as text. Before the next tournament, mend the "
                 "file until `referee rules FILE --check` passes");
}

static void announce(const ReportArguments *arguments, size_t games, const Omissions *omissions)
{
    warn_of(omissions);
    if (arguments->privacy.anonymous) {
        char *key = path_join(arguments->folder, PSEUDONYMS_KEY_FILE);
        console_note("The key to the pseudonyms is %s. Keep it private.", key);
        free(key);
    } else if (path_exists_in(arguments->folder, PSEUDONYMS_FILE)) {
        console_warn("this report has real names, and the same games have been shown under "
                     "pseudonyms. To keep those, write it again with --anonymous.");
    }
    console_note("Wrote a report of %zu game%s. Open this in a browser, or upload its folder:",
                 games, plural((int64_t)games));
    char *page = path_join(arguments->out, "index.html");
    puts(page);
    free(page);
}

static bool write_report(const ReportArguments *arguments, const Folder *folder, Error *error)
{
    Site *site = site_make(folder, arguments->privacy, NULL, error);
    if (!site)
        return false;
    Snapshot snapshot = snapshot_make(site, site_games(site));
    Solutions solutions = {0};
    Omissions omissions = {0};
    Nanos budget = arguments->analysis == PRESET_BUDGET
                       ? analysis_preset_budget(folder->tournament.settings.game)
                       : arguments->analysis;
    if (budget > 0)
        analyse(folder, &snapshot, budget, &solutions);
    bool is_written = static_site_write(arguments->out, &snapshot, budget > 0 ? &solutions : NULL,
                                        &omissions, error);
    if (is_written)
        announce(arguments, snapshot.games.count, &omissions);
    strings_free(&omissions.replays);
    strings_free(&omissions.pictures);
    solutions_free(&solutions);
    snapshot_free(&snapshot);
    site_release(site);
    return is_written;
}

Status command_report(int argc, char **argv)
{
    ReportArguments arguments = {.analysis = PRESET_BUDGET};
    arguments_parse(&report_argp, argc, argv, &arguments);
    if (arguments.privacy.anonymous && arguments.privacy.show_evidence)
        console_warn("--anonymous leaves out all evidence, so --show-evidence does nothing");

    Folder folder;
    Error error;
    bool is_written = console_open_folder(&folder, arguments.folder, FOLDER_READ, &error) &&
                      report_folder_check(arguments.out, arguments.folder, &error) &&
                      directory_make(arguments.out, &error) &&
                      write_report(&arguments, &folder, &error);
    folder_close(&folder);
    return is_written ? STATUS_DONE : console_fail(&error);
}
