/* Writes tournament.json, one entry to a line so that a person can read it. */
#include "base/json_write.h"
#include "base/version.h"
#include "protocol/game_json.h"
#include "tournament/formats/format.h"

static void new_line(Text *out)
{
    json_key(out, NULL);
    text_add(out, "\n  ");
}

static void write_settings(Text *out, const Tournament *tournament)
{
    const Settings *settings = &tournament->settings;
    json_open_object(out, "settings");
    game_json_write(out, settings->game, &settings->options);
    if (settings->game->source_hash)
        json_string(out, "rules", settings->game->source_hash);
    for (const Setting *setting = all_settings; setting < END_OF_SETTINGS; setting++) {
        int64_t value = setting_get(setting, settings);
        if (setting->kind == SETTING_FLAG)
            json_bool(out, setting->key, value);
        else if (setting_is_stored(setting, settings))
            json_int(out, setting->key, value / setting_unit(setting));
    }
    json_close_object_with(out, tournament->unknown_settings);
}

static void write_schedule(Text *out, const Tournament *tournament)
{
    json_open_object(out, "schedule");
    json_string(out, "kind",
                tournament->grading.is_on ? "grade" : tournament_format(tournament)->kind);
    if (tournament->drawn_format)
        json_int(out, "rounds", tournament->rounds);
    if (tournament->stages > 0)
        json_int(out, "stages", tournament->stages);
    if (tournament->top > 0)
        json_int(out, "top", tournament->top);
    if (tournament->seeding.count > 0)
        json_strings(out, "seeding", &tournament->seeding);
    if (tournament->is_by_lot)
        json_bool(out, "by_lot", true);
    json_strings(out, "openings", &tournament->openings);
    if (tournament->given_openings.count > 0)
        json_strings(out, "given_openings", &tournament->given_openings);
    if (tournament->shard.count > 1) {
        json_int(out, "shard", tournament->shard.number);
        json_int(out, "shards", tournament->shard.count);
    }
    json_close_object_with(out, tournament->unknown_schedule);
}

static void write_grading(Text *out, const Grading *grading)
{
    new_line(out);
    json_open_object(out, "grading");
    if (grading->has_given_games)
        json_bool(out, "given_games", true);
    if (grading->column)
        json_string(out, "column", grading->column);
    if (grading->roster_ending)
        json_string(out, "roster_ending", grading->roster_ending);
    exam_write(&grading->exam, out);
    json_close_object_with(out, grading->unknown_members);
}

static void write_missing(Text *out, const Students *missing)
{
    json_open_array(out, "missing");
    for (size_t i = 0; i < missing->count; i++) {
        new_line(out);
        student_write(&missing->items[i], out);
    }
    json_close_array(out);
}

void tournament_write(const Tournament *tournament, Text *out)
{
    json_open_object(out, NULL);
    json_int(out, "format", FORMAT_VERSION);
    json_string(out, "version", REFEREE_VERSION);
    new_line(out);
    write_settings(out, tournament);
    new_line(out);
    write_schedule(out, tournament);
    new_line(out);
    json_strings(out, "guards", &tournament->guards);
    if (tournament->course_files)
        json_string(out, "with", tournament->course_files);
    if (tournament->readable.count > 0)
        json_strings(out, "allow_read", &tournament->readable);
    new_line(out);
    json_open_array(out, "entries");
    for (size_t i = 0; i < tournament->entries.count; i++) {
        new_line(out);
        entry_write(&tournament->entries.items[i], out);
    }
    json_close_array(out);
    new_line(out);
    write_missing(out, &tournament->missing);
    if (tournament->matches.count > 0)
        json_strings(out, "matches", &tournament->matches);
    if (tournament->grading.is_on)
        write_grading(out, &tournament->grading);
    json_close_object_with(out, tournament->unknown_members);
    text_add_char(out, '\n');
}
