#include "support/testing.h"

#include "rules/croquet.h"
#include "rules/link4.h"
#include "tournament/schedule.h"

static Tournament tournament_of(const Game *game, int entries, int rounds)
{
    Tournament tournament = {.settings = settings_preset(game)};
    for (int i = 0; i < entries; i++)
        entries_put(&tournament.entries, (Entry){.name = string_format("entry%02d", i),
                                                 .fingerprint = string_copy("aa")});
    tournament_set_rounds(&tournament, rounds);
    return tournament;
}

/* The same vectors are in docs/reference/folder.md. */
TEST(ids_and_seeds_match_the_test_vectors)
{
    Settings settings = settings_preset(&link4_game);
    GameIdentity identity = {&settings, {"greedy", "random"}, {"aa", "bb"}, 2, "3341", false, 0, 0};
    assert_string_equal(game_id_label(identity_id(&identity)).text, "66869d0de6c47517");
    assert_int_equal(identity_seed(&identity, 1), 1289632627);
    assert_int_equal(identity_seed(&identity, 2), 552936953);
    settings = settings_preset(&croquet_game);
    identity.round = 1;
    identity.opening = "";
    assert_string_equal(game_id_label(identity_id(&identity)).text, "a757d07ccdcfea21");
}

static void check_balance(int entries)
{
    enum { MOST = 12, ROUNDS = 3 };
    Tournament tournament = tournament_of(&link4_game, entries, ROUNDS);
    Schedule schedule = schedule_make(&tournament, &(Stages){0}, &(Ledger){0});
    int meetings[MOST][MOST] = {0};
    int games[MOST] = {0};
    Index ids = {0};
    for (size_t i = 0; i < schedule.count; i++) {
        const uint16_t *pair = schedule.items[i].entries;
        assert_int_equal(pair[0], schedule.items[i ^ 1].entries[1]);
        meetings[pair[0]][pair[1]]++;
        games[pair[0]]++;
        games[pair[1]]++;
        index_set(&ids, schedule.items[i].id, i);
        for (int a = 0; a < entries * entries; a++)
            assert_true(games[a / entries] - games[a % entries] <= (entries % 2 ? 4 : 2));
    }
    assert_int_equal(ids.count, tournament_game_count(&tournament));
    for (int a = 0; a < entries; a++)
        for (int b = 0; b < entries; b++)
            assert_int_equal(meetings[a][b], a == b ? 0 : ROUNDS);
    index_free(&ids);
    schedule_free(&schedule);
    tournament_free(&tournament);
}

TEST(everyone_meets_everyone_and_nobody_gets_ahead)
{
    for (int entries = 0; entries <= 12; entries++)
        check_balance(entries);
}

TEST(against_opponents_nobody_else_meets)
{
    Tournament tournament = tournament_of(&link4_game, 204, 1);
    for (int i = 0; i < 4; i++)
        tournament.entries.items[(size_t)i * 50].is_opponent = true;
    Schedule schedule = schedule_make(&tournament, &(Stages){0}, &(Ledger){0});
    assert_int_equal(schedule.count, 1600);
    for (size_t i = 0; i < schedule.count; i++)
        assert_int_not_equal(tournament.entries.items[schedule.items[i].entries[0]].is_opponent,
                             tournament.entries.items[schedule.items[i].entries[1]].is_opponent);
    schedule_free(&schedule);
    tournament_free(&tournament);
}

TEST(seeded_openings_are_quiet_distinct_and_stable)
{
    for (const Game *const *game = compiled_games; *game; game++) {
        Tournament at_once = tournament_of(*game, 2, 300);
        Tournament raised = tournament_of(*game, 2, 7);
        tournament_set_rounds(&raised, 300);
        Index positions = {0};
        for (int round = 1; round <= 300; round++) {
            History history;
            assert_true(opening_read(&at_once.settings, at_once.openings.items[round - 1], &history,
                                     &(Error){0}));
            assert_int_equal(history.length == 0, round == 1);
            assert_false(has_forced_win(&history, 4));
            assert_string_equal(at_once.openings.items[round - 1],
                                raised.openings.items[round - 1]);
            index_set(&positions, hash_bytes(0, &history.position, sizeof history.position), 0);
        }
        assert_int_equal(positions.count, 300);
        index_free(&positions);
        tournament_free(&at_once);
        tournament_free(&raised);
    }
    History open_two = line_after(&link4_game, NULL, "3344");
    assert_true(has_forced_win(&open_two, 3));
    assert_false(has_forced_win(&open_two, 2));
}

TEST(an_openings_file_is_read_as_people_type_it)
{
    Settings settings = settings_preset(&link4_game);
    const char file[] = "\xEF\xBB\xBF# centre\r\n3 3, 4\r\n\r\n-\r\n\"12\";;\r\n5 # last";
    Strings openings = {0};
    Error error;
    assert_true(openings_parse(&settings, file, sizeof file - 1, &openings, &error));
    const char *const expected[] = {"334", "", "12", "5"};
    assert_int_equal(openings.count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_string_equal(openings.items[i], expected[i]);
    assert_false(openings_parse(&settings, "3\n1212121\n", 10, &openings, &error));
    assert_contains(error.message, "line 2: the game is over");
    strings_free(&openings);
}

static LineVerdict add(Ledger *ledger, const char *type, int attempt, int winner)
{
    char *line =
        string_format("{\"format\":1,\"type\":\"%s\",\"id\":\"0000000000000007\",\"attempt\":%d,"
                      "\"players\":[\"a\",\"b\"],\"moves\":[3],\"winner\":%d,\"reason\":\"rules\"}",
                      type, attempt, winner);
    Error error;
    LineVerdict verdict = ledger_add_line(ledger, line, strlen(line), 0, &error);
    free(line);
    return verdict;
}

TEST(the_highest_attempt_counts_unless_it_is_voided)
{
    Ledger ledger = {0};
    add(&ledger, "game", 1, 1);
    add(&ledger, "game", 1, 2);
    assert_int_equal(ledger_find(&ledger, 7)->winner, 1);
    add(&ledger, "void", 2, 0);
    add(&ledger, "game", 2, 2);
    assert_false(ledger_counts(&ledger, 7));
    assert_int_equal(ledger_next_attempt(&ledger, 7), 3);
    add(&ledger, "game", 3, 0);
    add(&ledger, "void", 1, 0);
    assert_int_equal(add(&ledger, "from_the_future", 4, 1), LINE_TAKEN);
    assert_int_equal(add(&ledger, "game", 5, 3), LINE_DAMAGED);
    assert_true(ledger_counts(&ledger, 7));
    assert_int_equal(ledger_find(&ledger, 7)->winner, 0);
    ledger_free(&ledger);
}

TEST(a_new_setting_is_in_an_id_only_once_it_is_changed)
{
    Settings settings = settings_preset(&link4_game);
    Setting added = {.offset = offsetof(Settings, seed), .kind = SETTING_NUMBER, .preset = 1};
    assert_false(setting_is_in_id(&added, &settings));
    setting_set(&added, &settings, 2);
    assert_true(setting_is_in_id(&added, &settings));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_setting_is_in_an_id_only_once_it_is_changed),
        cmocka_unit_test(ids_and_seeds_match_the_test_vectors),
        cmocka_unit_test(everyone_meets_everyone_and_nobody_gets_ahead),
        cmocka_unit_test(against_opponents_nobody_else_meets),
        cmocka_unit_test(seeded_openings_are_quiet_distinct_and_stable),
        cmocka_unit_test(an_openings_file_is_read_as_people_type_it),
        cmocka_unit_test(the_highest_attempt_counts_unless_it_is_voided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
