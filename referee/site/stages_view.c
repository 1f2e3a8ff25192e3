/* The stages of a Swiss or a knockout: their pairs, and each pair's games. */
#include <math.h>
#include <stdlib.h>

#include "base/json_write.h"
#include "site/views.h"
#include "tournament/formats/knockout.h"

enum { ROWS_IN_A_TABLE = 16 };

typedef struct {
    const Snapshot *snapshot;
    const Tournament *tournament;
    const Stages *stages;
    const Schedule *schedule;
    const Result **results; /* beside the schedule; NULL for a game that is not played */
    int *seeds;
    size_t next_game; /* the schedule has each pair's games together, in the order of the pairs */
} StagesView;

static bool is_knockout(const StagesView *view)
{
    return view->tournament->drawn_format == &knockout_format;
}

static void write_places(const char *key, const uint16_t *places, size_t count, Text *out)
{
    json_open_array(out, key);
    for (size_t i = 0; i < count; i++)
        json_int(out, NULL, places[i]);
    json_close_array(out);
}

static void write_slot(const StagesView *view, int stage, uint16_t place, size_t index, Text *out)
{
    json_int(out, "slot",
             is_knockout(view)
                 ? knockout_slot(view->stages->seeding.count, view->seeds[place], stage)
                 : (int64_t)index);
}

static void write_game(const StagesView *view, const Pairing *game, const Result *result, Pair pair,
                       Text *out)
{
    json_open_object(out, NULL);
    json_string(out, "id", game_id_label(game->id).text);
    json_int(out, "first", game->entries[0] != pair.entries[0]);
    json_int(out, "round", game->round);
    json_bool(out, "is_further", is_knockout(view) && game->round > view->tournament->rounds);
    json_bool(out, "played", result != NULL);
    json_number(out, "winner",
                result && result->winner != NO_WINNER ? (double)result->winner : NAN);
    json_string(out, "reason", result ? reason_name(result->reason) : NULL);
    json_close_object(out);
}

/* True if they are all played. */
static bool write_games(StagesView *view, int stage, Pair pair, Score scores[2], Text *out)
{
    bool are_played = true;
    json_open_array(out, "games");
    for (; view->next_game < view->schedule->count; view->next_game++) {
        const Pairing *game = &view->schedule->items[view->next_game];
        const Result *result = view->results[view->next_game];
        if (game->stage != stage || !pairing_seat(game, pair.entries[0]))
            break;
        write_game(view, game, result, pair, out);
        for (int i = 0; result && i < 2; i++)
            score_add(&scores[i], result->winner, pairing_seat(game, pair.entries[i]));
        are_played &= result != NULL;
    }
    json_close_array(out);
    return are_played;
}

/* True if it is done. */
static bool write_pair(StagesView *view, int stage, Pair pair, size_t index, Text *out)
{
    json_open_object(out, NULL);
    write_places("entries", pair.entries, 2, out);
    write_slot(view, stage, pair.entries[0], index, out);
    Score scores[2] = {0};
    Tie tie = {.is_decided = write_games(view, stage, pair, scores, out)};
    double lead = score_points(scores[0]) - score_points(scores[1]);
    tie.winner = pair.entries[lead < 0];
    if (is_knockout(view))
        tie = knockout_tie(view->tournament, view->stages, &view->snapshot->standings.scores, stage,
                           pair);
    json_open_array(out, "points");
    for (int i = 0; i < 2; i++)
        json_number(out, NULL, score_points(scores[i]));
    json_close_array(out);
    json_bool(out, "is_done", tie.is_decided);
    bool has_winner = tie.is_decided && (lead != 0 || is_knockout(view));
    json_number(out, "winner", has_winner ? (double)tie.winner : NAN);
    json_bool(out, "by_seed", tie.is_by_seed);
    json_close_object(out);
    return tie.is_decided;
}

/* By place. Free it. */
static Placing *rank_after(const StagesView *view, int stage)
{
    PlayedGames games = {0};
    for (size_t i = 0; i < view->snapshot->games.count; i++)
        if (view->snapshot->games.items[i].pairing->stage <= stage)
            LIST_ADD(&games, view->snapshot->games.items[i]);
    Stages so_far = *view->stages;
    so_far.drawn.count = (size_t)stage;
    Scores scores = scores_make(view->tournament->entries.count, &games);
    Placing *placings = allocate(scores.count, sizeof *placings);
    view->tournament->drawn_format->rank(view->tournament, &so_far, &scores, placings);
    scores_free(&scores);
    free(games.items);
    return placings;
}

static void write_table(const StagesView *view, int stage, Text *out)
{
    const EntryPlaces *field = &view->stages->seeding;
    Placing *placings = rank_after(view, stage);
    json_open_array(out, "table");
    for (int rank = 1, rows = 0; rank <= ROWS_IN_A_TABLE; rank++) {
        for (size_t i = 0; i < field->count && rows < ROWS_IN_A_TABLE; i++) {
            const Placing *placing = &placings[field->items[i]];
            if (placing->rank != rank)
                continue;
            rows++;
            json_open_array(out, NULL);
            json_int(out, NULL, field->items[i]);
            json_int(out, NULL, rank);
            json_number(out, NULL, placing->points);
            json_number(out, NULL, placing->tiebreak);
            json_close_array(out);
        }
    }
    json_close_array(out);
    free(placings);
}

static void write_stage(StagesView *view, int number, Text *out)
{
    const Stage *stage = &view->stages->drawn.items[number - 1];
    bool is_done = true;
    json_open_object(out, NULL);
    json_open_array(out, "pairs");
    for (size_t i = 0; i < stage->pairs.count; i++)
        is_done &= write_pair(view, number, stage->pairs.items[i], i, out);
    json_close_array(out);
    json_open_array(out, "byes");
    for (size_t i = 0; i < stage->byes.count; i++) {
        json_open_object(out, NULL);
        json_int(out, "entry", stage->byes.items[i]);
        write_slot(view, number, stage->byes.items[i], stage->pairs.count + i, out);
        json_close_object(out);
    }
    json_close_array(out);
    if (is_done && !is_knockout(view))
        write_table(view, number, out);
    else
        json_null(out, "table");
    json_close_object(out);
}

void stages_view_write(const Snapshot *snapshot, Text *out)
{
    const Folder *folder = &snapshot->site->folder;
    StagesView view = {snapshot,
                       &folder->tournament,
                       &folder->stages,
                       &folder->schedule,
                       allocate(folder->schedule.count, sizeof(Result *)),
                       stages_seeds(&folder->stages, &folder->tournament.entries),
                       0};
    for (size_t i = 0; i < snapshot->games.count; i++)
        view.results[snapshot->games.items[i].pairing - folder->schedule.items] =
            snapshot->games.items[i].result;

    json_open_object(out, NULL);
    entry_names_write(snapshot->site, out);
    json_int(out, "games_a_pair", (int64_t)2 * view.tournament->rounds);
    json_int(out, "further_pairs", is_knockout(&view) ? FURTHER_PAIRS : 0);
    write_places("seeding", view.stages->seeding.items, view.stages->seeding.count, out);
    EntryPlaces left_out = stages_left_out(view.stages, &view.tournament->entries);
    write_places("left_out", left_out.items, left_out.count, out);
    free(left_out.items);
    json_open_array(out, "stages");
    for (int number = 1; number <= (int)view.stages->drawn.count; number++)
        write_stage(&view, number, out);
    json_close_array(out);
    json_close_object(out);
    free(view.results);
    free(view.seeds);
}
