#include "site/report_analyses.h"

#include <stdlib.h>

#include "os/now.h"
#include "run/solver_client.h"
#include "site/records.h"

/* A batch shares one engine and its table, but is left half done if time runs out. So batches
 * start small, and grow while time lasts. */
enum { FIRST_BATCH = 16, LARGEST_BATCH = 1024 };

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

static void keep(ReportAnalyses *report, GameId id, Analysis *analysis)
{
    int unknown = analysis_unknown_count(analysis);
    if (unknown == analysis->length) {
        analysis_free(analysis);
        return;
    }
    report->solved += unknown == 0;
    index_set(&report->by_id, id, report->analyses.count);
    LIST_ADD(&report->analyses, *analysis);
}

static bool run_batch(ReportAnalyses *report, const Site *site, const RankedGame *batch,
                      size_t count, Nanos budget, Error *error)
{
    const Settings *settings = &site->folder.tournament.settings;
    History *histories = allocate(count, sizeof *histories);
    for (size_t i = 0; i < count; i++) {
        ReplayedGame replay;
        bool is_read = public_replay_read(site, batch[i].result, &replay, error);
        histories[i] = is_read ? replay.history : history_start(settings->game, &settings->options);
        replayed_game_free(&replay);
    }
    Analysis *analyses = allocate(count, sizeof *analyses);
    SolverJob job = {
        .histories = histories, .analyses = analyses, .count = count, .budget = budget};
    bool is_done = solver_client_run(&job, error);
    is_done = game_check(settings->game, error) && is_done;
    for (size_t i = 0; i < count; i++)
        keep(report, batch[i].result->id, &analyses[i]);
    free(analyses);
    free(histories);
    return is_done;
}

bool report_analyses_run(ReportAnalyses *report, const Snapshot *snapshot, Nanos budget,
                         Error *error)
{
    Nanos deadline = monotonic_now() + budget;
    RankedGames candidates = list_candidates(snapshot);
    report->games = candidates.count;
    bool is_well = true;
    for (size_t done = 0, batch = FIRST_BATCH; is_well && done < candidates.count;) {
        Nanos left = (deadline - monotonic_now()) / MILLISECOND * MILLISECOND;
        if (left <= 0)
            break;
        size_t count = candidates.count - done < batch ? candidates.count - done : batch;
        is_well = run_batch(report, snapshot->site, candidates.items + done, count, left, error);
        done += count;
        batch = batch < LARGEST_BATCH ? 2 * batch : batch;
    }
    free(candidates.items);
    return is_well;
}

const Analysis *report_analyses_find(const ReportAnalyses *report, GameId id)
{
    size_t place = 0;
    return index_find(&report->by_id, id, &place) ? &report->analyses.items[place] : NULL;
}

void report_analyses_free(ReportAnalyses *report)
{
    for (size_t i = 0; i < report->analyses.count; i++)
        analysis_free(&report->analyses.items[i]);
    free(report->analyses.items);
    index_free(&report->by_id);
    *report = (ReportAnalyses){0};
}
