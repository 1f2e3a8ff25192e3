/* `referee report`: the site, as files that open from disk. */
#include <stdlib.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "os/files.h"
#include "site/static_site.h"
#include "tournament/folder_paths.h"

enum { KEY_ANALYSIS = 0x100, KEY_NO_ANALYSIS };
enum { NAMED_OMISSIONS = 10 };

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
    {"analysis", KEY_ANALYSIS, "T", 0, "Time for solving games, the leaders' first (default 10s)",
     0},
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

/* A report without exact charts is still worth having, so a failure here is only a warning. */
static void analyse(ReportAnalyses *analyses, const Snapshot *snapshot, Nanos budget)
{
    if (budget == 0 || snapshot->games.count == 0)
        return;
    console_note("Solving games for up to %s...", duration_label(budget).text);
    Error error;
    if (!report_analyses_run(analyses, snapshot, budget, &error))
        console_warn("%s", error.message);
    else if (analyses->solved < analyses->games &&
             snapshot->site->folder.tournament.settings.game->source)
        console_note("Solved %zu of the %zu games that have moves, in whole or from near the end. "
                     "The other moves show the engines' own scores.",
                     analyses->analyses.count, analyses->games);
    else if (analyses->solved < analyses->games)
        console_note(
            "Solved %zu of the %zu games that have moves. A longer --analysis solves more.",
            analyses->solved, analyses->games);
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
    }
    console_note("Wrote a report of %zu game%s. Open this in a browser, or upload its folder:",
                 games, plural((int64_t)games));
    char *page = path_join(arguments->out, "index.html");
    puts(page);
    free(page);
}

static bool write_report(const ReportArguments *arguments, const Folder *folder, Error *error)
{
    Site *site = site_make(folder, arguments->privacy, error);
    if (!site)
        return false;
    Snapshot snapshot = snapshot_make(site, site_games(site));
    ReportAnalyses analyses = {0};
    Omissions omissions = {0};
    analyse(&analyses, &snapshot, arguments->analysis);
    bool is_written = static_site_write(arguments->out, &snapshot, &analyses, &omissions, error);
    if (is_written)
        announce(arguments, snapshot.games.count, &omissions);
    strings_free(&omissions.replays);
    strings_free(&omissions.pictures);
    report_analyses_free(&analyses);
    snapshot_free(&snapshot);
    site_release(site);
    return is_written;
}

Status command_report(int argc, char **argv)
{
    ReportArguments arguments = {.analysis = 10 * SECOND};
    arguments_parse(&report_argp, argc, argv, &arguments);
    if (arguments.privacy.anonymous && arguments.privacy.show_evidence)
        console_warn("--anonymous leaves out all evidence, so --show-evidence does nothing");

    Folder folder;
    Error error;
    bool is_written = console_open_folder(&folder, arguments.folder, FOLDER_READ, &error) &&
                      static_site_check_place(arguments.out, arguments.folder, &error) &&
                      directory_make(arguments.out, &error) &&
                      write_report(&arguments, &folder, &error);
    folder_close(&folder);
    return is_written ? STATUS_DONE : console_fail(&error);
}
