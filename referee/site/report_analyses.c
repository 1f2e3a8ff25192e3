#include "site/report_analyses.h"

#include <stdlib.h>

#include "site/records.h"

typedef struct {
    const Result *result;
    size_t depth; /* how far down the table its two players are, together */
} RankedGame;

typedef LIST_OF(RankedGame) RankedGames;

static int compare_candidates(const void *left, const void *right)
{
    const RankedGame *a = left;
    const RankedGame *b = right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->result->id > b->result->id) - (a->result->id < b->result->id);
}

static RankedGames list_candidates(const Snapshot *snapshot)
{
    const Standings *standings = &snapshot->standings;
    size_t *depths = allocate(standings->rows.count + 1, sizeof *depths);
    for (size_t i = 0; i < standings->rows.count; i++)
        if (standings->rows.items[i].entry)
            depths[standings->rows.items[i].place] = i;

    RankedGames candidates = {0};
    for (size_t i = 0; i < snapshot->games.count; i++) {
        PlayedGame game = snapshot->games.items[i];
        const uint16_t *places = game.pairing->entries;
        if (game.result->plies > 0)
            LIST_ADD(&candidates, (RankedGame){game.result, depths[places[0]] + depths[places[1]]});
    }
    LIST_SORT(&candidates, compare_candidates);
    free(depths);
    return candidates;
}

size_t report_analyses_count(const Snapshot *snapshot)
{
    size_t count = 0;
    for (size_t i = 0; i < snapshot->games.count; i++)
        count += snapshot->games.items[i].result->plies > 0;
    return count;
}

typedef struct {
    const Site *site;
    RankedGames games;
} ReportGames;

/* Whatever is wrong with a game is told when its replay is written. */
static bool read_game(const void *owner, size_t index, GameToSolve *game)
{
    const ReportGames *report = owner;
    ReplayedGame replay;
    Error ignored;
    bool is_read =
        public_replay_read(report->site, report->games.items[index].result, &replay, &ignored);
    if (is_read)
        *game = replayed_game_to_solve(&replay);
    replayed_game_free(&replay);
    return is_read;
}

bool report_analyses_run(const Folder *folder, const Snapshot *snapshot,
                         const AnalysisRequest *request, Solutions *solutions, Error *error)
{
    ReportGames report = {snapshot->site, list_candidates(snapshot)};
    GameSource games = {report.games.count, read_game, &report};
    bool is_done = folder_solve(folder, games, request, solutions, error);
    free(report.games.items);
    return game_check(folder->tournament.settings.game, error) && is_done;
}
