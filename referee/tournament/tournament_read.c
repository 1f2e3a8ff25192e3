/* Reads tournament.json. Each member is deleted from the tree as it is read, so what is left is
 * what a later release added, and is kept for writing back. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/decoder.h"
#include "protocol/game_json.h"
#include "tournament/formats/format.h"

static bool take_setting(cJSON *object, const Setting *setting, Settings *settings, Error *error)
{
    const cJSON *json = json_get(object, setting->key);
    int64_t unit = setting_unit(setting);
    int64_t value = 0;
    if (setting->kind == SETTING_FLAG)
        value = cJSON_IsBool(json) ? cJSON_IsTrue(json) : setting->preset;
    else if (!json && setting->in_id != ID_ALWAYS)
        value = setting->preset / unit;
    else if (!json_as_int(json, 0, unit == 1 ? MAX_SEED : INT_MAX, &value))
        return fail_host(error, "\"%s\" is missing or is not a whole number", setting->key);
    setting_set(setting, settings, value * unit);
    json_remove(object, setting->key);
    return true;
}

static void take_strings(cJSON *object, const char *key, Strings *strings)
{
    json_get_strings(object, key, strings);
    json_remove(object, key);
}

static const Game *take_game(cJSON *object, StoredRules rules, Error *error)
{
    const char *name = json_get_string(object, "game") ?: "";
    const char *hash = json_get_string(object, "rules");
    const Game *game =
        hash ? rules.open(rules.context, name, hash, error) : compiled_game_find(name);
    if (!game && !hash)
        error_set(error, STATUS_HOST,
                  "there is no game '%.60s' in this release. Use a newer referee", name);
    json_remove(object, "rules");
    return game;
}

static bool read_settings(cJSON *object, StoredRules rules, Tournament *tournament, Error *error)
{
    Settings *settings = &tournament->settings;
    settings->game = take_game(object, rules, error);
    if (!settings->game || !game_json_read(object, settings->game, &settings->options, error))
        return false;
    for (const Setting *setting = all_settings; setting < END_OF_SETTINGS; setting++)
        if (!take_setting(object, setting, settings, error))
            return false;
    json_remove(object, "game");
    json_remove(object, "options");
    tournament->unknown_settings = json_members_text(object);
    return settings_check(settings, error);
}

/* A rules file is slow to ask, so its openings are checked as they are played. */
static bool check_openings(const Settings *settings, const Strings *openings, Error *error)
{
    for (size_t i = 0; i < openings->count && !settings->game->source; i++) {
        History history;
        if (!opening_read(settings, openings->items[i], &history, error))
            return fail_within(error, "opening %zu", i + 1);
    }
    return true;
}

static bool take_format(cJSON *object, Tournament *tournament, Error *error)
{
    const char *kind = json_get_string(object, "kind");
    if (!kind)
        return fail_host(error, "the schedule's \"kind\" is missing");
    tournament->grading.is_on = strcmp(kind, "grade") == 0;
    const Format *format = tournament->grading.is_on ? &against_format : format_of_kind(kind);
    if (!format)
        return fail_host(error,
                         "this release does not know the schedule kind \"%.60s\". "
                         "Use a newer referee",
                         kind);
    tournament->drawn_format = format->is_drawn ? format : NULL;
    json_get_int(object, "stages", 1, MAX_STAGES, &tournament->stages);
    json_get_int(object, "top", 1, MAX_ENTRIES, &tournament->top);
    take_strings(object, "seeding", &tournament->seeding);
    tournament->is_by_lot = cJSON_IsTrue(json_get(object, "by_lot"));
    json_remove(object, "by_lot");
    json_remove(object, "kind");
    json_remove(object, "stages");
    json_remove(object, "top");
    return true;
}

static bool take_rounds(cJSON *object, Tournament *tournament, Error *error)
{
    size_t openings = tournament->openings.count;
    tournament->rounds = (int)openings;
    if (!tournament->drawn_format)
        return (openings > 0 && openings <= MAX_ROUNDS) ||
               fail_host(error, "the schedule needs 1 to %d \"openings\"", MAX_ROUNDS);
    int *rounds = &tournament->rounds;
    if (!json_get_int(object, "rounds", 1, MAX_ROUNDS, rounds) ||
        (size_t)*rounds + (size_t)tournament->drawn_format->spare_rounds(*rounds) != openings)
        return fail_host(error, "the schedule's \"rounds\" do not fit its \"openings\"");
    json_remove(object, "rounds");
    return true;
}

static bool read_schedule(cJSON *object, Tournament *tournament, Error *error)
{
    if (!take_format(object, tournament, error))
        return false;
    take_strings(object, "openings", &tournament->openings);
    take_strings(object, "given_openings", &tournament->given_openings);
    Shard *shard = &tournament->shard;
    if (json_get_int(object, "shards", 2, MAX_SHARDS, &shard->count) &&
        !json_get_int(object, "shard", 1, shard->count, &shard->number))
        return fail_host(error, "the schedule's \"shard\" is not one of its \"shards\"");
    json_remove(object, "shard");
    json_remove(object, "shards");
    if (!take_rounds(object, tournament, error))
        return false;
    tournament->unknown_schedule = json_members_text(object);
    return check_openings(&tournament->settings, &tournament->openings, error) &&
           check_openings(&tournament->settings, &tournament->given_openings, error);
}

static bool check_question(const Settings *settings, const Question *question, Error *error)
{
    History history;
    return opening_read(settings, question->line, &history, error) &&
           (history_to_move(&history) == question->seat ||
            fail_host(error, "its \"player\" is not the one to move"));
}

static bool take_grading(cJSON *root, Tournament *tournament, Error *error)
{
    Grading *grading = &tournament->grading;
    cJSON *object = json_get(root, "grading");
    if (!exam_read(object, &grading->exam, error))
        return false;
    const Questions *questions = &grading->exam.questions;
    for (size_t i = 0; i < questions->count && !tournament->settings.game->source; i++)
        if (!check_question(&tournament->settings, &questions->items[i], error))
            return fail_within(error, "position %zu of the exam", i + 1);
    grading->has_given_games = json_get_bool(object, "given_games");
    grading->column = string_copy(json_get_string(object, "column"));
    grading->roster_ending = string_copy(json_get_string(object, "roster_ending"));

    const char *const known[] = {"plies",       "positions", "exam",
                                 "given_games", "column",    "roster_ending"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        json_remove(object, known[i]);
    grading->unknown_members = json_members_text(object);
    json_remove(root, "grading");
    return true;
}

static bool read_entries(const cJSON *array, Entries *entries, Error *error)
{
    if (!array || !cJSON_IsArray(array) || cJSON_GetArraySize(array) > MAX_ENTRIES)
        return fail_host(error, "\"entries\" must be a list of at most %d", MAX_ENTRIES);
    for (cJSON *item = array->child; item; item = item->next) {
        Entry entry = {0};
        bool is_fine = entry_read(item, &entry, error) &&
                       (!entries_find(entries, entry.name) ||
                        fail_host(error, "the name \"%s\" is there twice", entry.name));
        if (!is_fine) {
            entry_free(&entry);
            return fail_within(error, "entry %zu", entries->count + 1);
        }
        entries_put(entries, entry);
    }
    return true;
}

static bool read_root(cJSON *root, StoredRules rules, Tournament *tournament, Error *error)
{
    int format = 0;
    if (!json_get_int(root, "format", 1, INT_MAX, &format))
        return fail_host(error, "it has no \"format\" number, so it is not a tournament");
    if (format != FORMAT_VERSION)
        return fail_host(error,
                         "it has format %d, and this release reads only format %d. "
                         "Use a newer referee",
                         format, FORMAT_VERSION);
    if (!read_settings(json_get(root, "settings"), rules, tournament, error) ||
        !read_schedule(json_get(root, "schedule"), tournament, error) ||
        (tournament->grading.is_on && !take_grading(root, tournament, error)) ||
        !read_entries(json_get(root, "entries"), &tournament->entries, error))
        return false;
    tournament->missing = students_read(json_get(root, "missing"));
    take_strings(root, "matches", &tournament->matches);
    take_strings(root, "guards", &tournament->guards);
    take_strings(root, "allow_read", &tournament->readable);
    tournament->course_files = string_copy(json_get_string(root, "with"));

    const char *const known[] = {"format",  "version", "settings", "schedule",
                                 "entries", "missing", "with"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        json_remove(root, known[i]);
    tournament->unknown_members = json_members_text(root);
    return tournament_check_size(tournament, error);
}

bool tournament_read(const char *json, size_t length, StoredRules rules, Tournament *tournament,
                     Error *error)
{
    *tournament = (Tournament){0};
    Text decoded = {0};
    text_add_decoded(&decoded, json, length);
    cJSON *root = json_parse_exactly(text_string(&decoded), decoded.length);
    size_t bad_line = root ? 0 : json_error_line(text_string(&decoded), decoded.length);
    text_free(&decoded);
    bool is_read =
        root ? read_root(root, rules, tournament, error)
             : fail_host(error, "line %zu is not valid JSON. Fix it, or restore a copy", bad_line);
    cJSON_Delete(root);
    if (!is_read) {
        error->status = STATUS_HOST;
        tournament_free(tournament);
    }
    return is_read;
}
