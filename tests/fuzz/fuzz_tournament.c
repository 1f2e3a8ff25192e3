/* tournament.json: what is taken can be scheduled and ranked, and survives being written back. */
#include "fuzz.h"
#include "tournament/standings_export.h"

enum { MOST_GAMES_TO_SCHEDULE = 200 };

static const Game *refuse_rules(const void *context, const char *name, const char *hash,
                                Error *error)
{
    (void)context, (void)name, (void)hash;
    error_set(error, STATUS_HOST, "there is no rules file here");
    return NULL;
}

static const StoredRules no_rules = {refuse_rules, NULL};

static void check_standings(const Tournament *tournament, const Schedule *schedule)
{
    Stages none = {0};
    Standings standings = standings_make(tournament, &none, schedule, &(PlayedGames){0});
    MUST(standings.rows.count == tournament->entries.count + tournament->missing.count);
    Text out = {0};
    standings_write_json(&standings, true, &out);
    MUST(is_ascii_json(out.data, out.length));
    text_truncate(&out, 0);
    standings_write_csv(&standings, &out);
    MUST(!strchr(out.data, '\033'));
    text_free(&out);
    standings_free(&standings);
}

static void check_same_games(const Tournament *tournament, const Tournament *again)
{
    Schedule schedule = schedule_make(tournament, &(Stages){0}, &(Ledger){0});
    Schedule second = schedule_make(again, &(Stages){0}, &(Ledger){0});
    int64_t known_games = tournament->drawn_format ? 0 : tournament_game_count(tournament);
    MUST((int64_t)schedule.count == known_games + tournament_question_count(tournament));
    MUST(second.count == schedule.count);
    for (size_t i = 0; i < schedule.count; i++)
        MUST(second.items[i].id == schedule.items[i].id);
    check_standings(tournament, &schedule);
    schedule_free(&second);
    schedule_free(&schedule);
}

static void check_tournament(const Tournament *tournament)
{
    for (size_t i = 0; i < tournament->entries.count; i++) {
        const Entry *entry = &tournament->entries.items[i];
        MUST(is_harmless_line(entry->name));
        MUST(!strchr(entry->fingerprint, '/') && !string_equal(entry->fingerprint, ".."));
    }
    Text first = {0};
    Text second = {0};
    Tournament again = {0};
    Error error;
    tournament_write(tournament, &first);
    MUST(is_ascii_json(first.data, first.length));
    MUST(tournament_read(first.data, first.length, no_rules, &again, &error));
    tournament_write(&again, &second);
    MUST(string_equal(first.data, second.data));
    if (tournament_game_count(tournament) <= MOST_GAMES_TO_SCHEDULE)
        check_same_games(tournament, &again);
    tournament_free(&again);
    text_free(&second);
    text_free(&first);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Tournament tournament = {0};
    Error error = {0};
    if (tournament_read((const char *)data, size, no_rules, &tournament, &error))
        check_tournament(&tournament);
    else
        MUST(says_why(&error));
    tournament_free(&tournament);
    return 0;
}
