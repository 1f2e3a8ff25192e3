#include "site/views.h"

#include <math.h>

#include "base/json_write.h"
#include "match/time_limits.h"
#include "protocol/game_json.h"

Snapshot snapshot_make(const Site *site, PlayedGames games)
{
    const Folder *folder = &site->folder;
    return (Snapshot){
        site, games,
        standings_make(&folder->tournament, &folder->stages, &folder->schedule, &games)};
}

void snapshot_free(Snapshot *snapshot)
{
    standings_free(&snapshot->standings);
}

static void write_row(const StandingsRow *row, Text *out)
{
    json_open_object(out, NULL);
    json_int(out, "key", (int64_t)row->place);
    json_int(out, "rank", row->placing.rank);
    json_string(out, "name", row->name);
    json_string(out, "display_name", row->display_name);
    json_string(out, "builtin", row->entry->source);
    json_bool(out, "is_opponent", row->entry->is_opponent);
    json_string(out, "status", row_status_name(row->status));
    json_string(out, "waits_for", row->entry->waits_for);
    json_number(out, "points", row->placing.points);
    json_number(out, "tiebreak", row->placing.tiebreak);
    json_int(out, "byes", row->placing.byes);
    json_number(out, "seed", row->placing.seed ? (double)row->placing.seed : NAN);
    json_bool(out, "is_left_out", row->placing.is_left_out);
    json_int(out, "games", score_games(row->score));
    json_int(out, "wins", row->score.wins);
    json_int(out, "draws", row->score.draws);
    json_int(out, "losses", row->score.losses);
    json_int(out, "faults", row->faults);
    json_number(out, "elo", round(row->rating.elo));
    json_number(out, "elo_low", round(row->rating.low));
    json_number(out, "elo_high", round(row->rating.high));
    json_close_object(out);
}

void summary_view_write(const Snapshot *snapshot, const char *members, Text *out)
{
    const Standings *standings = &snapshot->standings;
    const Settings *settings = &standings->tournament->settings;
    json_open_object(out, NULL);
    json_string(out, "version", site_version(snapshot->site, standings->played).text);
    game_json_write(out, settings->game, &settings->options);
    json_string(out, "title", settings->game->title);
    json_string(out, "move_noun", settings->game->move_noun);
    time_limits_write(settings, out);
    json_bool(out, "shows_evidence", site_shows_evidence(snapshot->site));
    json_int(out, "played", (int64_t)standings->played);
    json_int(out, "scheduled", (int64_t)standings->scheduled);
    json_string(out, "format", tournament_format(standings->tournament)->name);
    json_int(out, "stage", (int64_t)standings->stages->drawn.count);
    json_int(out, "stage_count", schedule_stage_count(standings->tournament, standings->stages));
    json_open_array(out, "standings");
    for (size_t i = 0; i < standings->rows.count; i++)
        if (standings->rows.items[i].entry) /* a projector is no place to list who is missing */
            write_row(&standings->rows.items[i], out);
    json_close_array(out);
    json_close_object_with(out, members);
}

void entry_names_write(const Site *site, Text *out)
{
    json_open_array(out, "names");
    for (size_t i = 0; i < site_entries(site)->count; i++)
        json_string(out, NULL, site_entries(site)->items[i].name);
    json_close_array(out);
}

void crosstable_view_write(const Snapshot *snapshot, Text *out)
{
    size_t count = site_entries(snapshot->site)->count;
    json_open_object(out, NULL);
    entry_names_write(snapshot->site, out);
    json_open_array(out, "rows");
    for (size_t place = 0; place < count; place++) {
        json_open_array(out, NULL);
        for (size_t opponent = 0; opponent < count; opponent++) {
            Score score = scores_between(&snapshot->standings.scores, place, opponent);
            if (score_games(score) == 0)
                continue;
            json_int(out, NULL, (int64_t)opponent);
            json_int(out, NULL, score.wins);
            json_int(out, NULL, score.draws);
            json_int(out, NULL, score.losses);
        }
        json_close_array(out);
    }
    json_close_array(out);
    json_close_object(out);
}
