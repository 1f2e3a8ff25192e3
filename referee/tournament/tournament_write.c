/* Writes tournament.json, one entry to a line so that a person can read it. */
#include "base/json_write.h"
#include "base/version.h"
#include "protocol/game_json.h"
#include "tournament/tournament.h"

static void new_line(Text *out)
{
    json_key(out, NULL);
    text_add(out, "\n  ");
}

static void close_with_unknown(Text *out, const char *unknown_members)
{
    if (unknown_members) {
        json_key(out, NULL);
        text_add(out, unknown_members);
    }
    json_close_object(out);
}

static void write_if_known(Text *out, const char *key, const char *string)
{
    if (string)
        json_string(out, key, string);
}

static void write_strings(Text *out, const char *key, const Strings *strings)
{
    json_open_array(out, key);
    for (size_t i = 0; i < strings->count; i++)
        json_string(out, NULL, strings->items[i]);
    json_close_array(out);
}

static void write_settings(Text *out, const Tournament *tournament)
{
    const Settings *settings = &tournament->settings;
    json_open_object(out, "settings");
    game_json_write(out, settings->game, &settings->options);
    for (const Setting *setting = all_settings; setting < END_OF_SETTINGS; setting++) {
        int64_t value = setting_get(setting, settings);
        if (setting->kind == SETTING_FLAG)
            json_bool(out, setting->key, value);
        else
            json_int(out, setting->key, value / setting_unit(setting));
    }
    close_with_unknown(out, tournament->unknown_settings);
}

static void write_schedule(Text *out, const Tournament *tournament)
{
    json_open_object(out, "schedule");
    json_string(out, "kind", tournament_has_opponents(tournament) ? "against" : "round_robin");
    write_strings(out, "openings", &tournament->openings);
    if (tournament->given_openings.count > 0)
        write_strings(out, "given_openings", &tournament->given_openings);
    if (tournament->shard.count > 1) {
        json_int(out, "shard", tournament->shard.number);
        json_int(out, "shards", tournament->shard.count);
    }
    close_with_unknown(out, tournament->unknown_schedule);
}

static void write_entry(Text *out, const Entry *entry)
{
    json_open_object(out, NULL);
    json_string(out, "name", entry->name);
    json_string(out, "kind", entry_kind_names[entry->kind]);
    json_string(out, "fingerprint", entry->fingerprint);
    write_if_known(out, "source", entry->source);
    write_if_known(out, "directory", entry->directory);
    write_if_known(out, "refusal", entry->refusal);
    json_bool(out, "from_class", entry->from_class);
    json_bool(out, "late", entry->late);
    write_if_known(out, "user_id", entry->user_id);
    write_if_known(out, "display_name", entry->display_name);
    write_if_known(out, "student_id", entry->student_id);
    json_bool(out, "opponent", entry->is_opponent);
    write_if_known(out, "language", entry->language);
    write_if_known(out, "problem", entry->problem);
    close_with_unknown(out, entry->unknown_members);
}

static void write_missing(Text *out, const Students *missing)
{
    json_open_array(out, "missing");
    for (size_t i = 0; i < missing->count; i++) {
        new_line(out);
        json_open_object(out, NULL);
        json_string(out, "display_name", missing->items[i].display_name);
        json_string(out, "student_id", missing->items[i].student_id);
        json_close_object(out);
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
    write_strings(out, "guards", &tournament->guards);
    new_line(out);
    json_open_array(out, "entries");
    for (size_t i = 0; i < tournament->entries.count; i++) {
        new_line(out);
        write_entry(out, &tournament->entries.items[i]);
    }
    json_close_array(out);
    new_line(out);
    write_missing(out, &tournament->missing);
    close_with_unknown(out, tournament->unknown_members);
    text_add_char(out, '\n');
}
