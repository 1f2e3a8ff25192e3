#include "support/testing.h"

#include <sys/param.h>

#include "support/simulation.h"
#include "tournament/formats/knockout.h"
#include "tournament/formats/pair_search.h"
#include "tournament/record.h"
#include "tournament/stages_read.h"

enum { MOST = 14 };

/* By trying every way. `left` has a bit for each who is still unpaired. */
static int most_pairs(int count, const bool *may_meet, unsigned left)
{
    if (!left)
        return 0;
    int first = __builtin_ctz(left);
    left &= left - 1;
    int most = 0;
    bool has_partner = false;
    for (int other = first + 1; other < count && 2 * most < __builtin_popcount(left); other++) {
        if (!(left >> other & 1) || !may_meet[first * count + other])
            continue;
        int pairs = 1 + most_pairs(count, may_meet, left & ~(1U << other));
        most = MAX(most, pairs);
        has_partner = true;
    }
    return has_partner ? most : most_pairs(count, may_meet, left);
}

TEST(a_wish_is_granted_exactly_when_it_costs_no_pair)
{
    Random random = {1};
    for (int trial = 0; trial < 3000; trial++) {
        int count = 2 + random_below(&random, MOST - 1);
        int percent = 10 + random_below(&random, 35);
        bool may_meet[MOST * MOST] = {0};
        for (int a = 0; a < count; a++)
            for (int b = 0; b < a; b++)
                may_meet[a * count + b] = may_meet[b * count + a] =
                    random_below(&random, 100) < percent;
        PairSearch *search = pair_search_open(count, may_meet);
        unsigned left = (1U << count) - 1;
        for (int wish = 0; wish < 4 * count; wish++) {
            int a = random_below(&random, count);
            int b = random_below(&random, count);
            unsigned both = 1U << a | 1U << b;
            bool is_free =
                may_meet[a * count + b] && (left & both) == both &&
                most_pairs(count, may_meet, left & ~both) + 1 == most_pairs(count, may_meet, left);
            assert_int_equal(pair_search_take(search, a, b), is_free);
            left &= is_free ? ~both : left;
        }
        pair_search_close(search);
    }
}

static int any_outcome(Simulation *simulation, const Pairing *game)
{
    (void)game;
    return random_below(&simulation->random, 3);
}

/* The last member of an odd field stands for the bye. */
static void check_swiss_stage(const Stage *stage, int entries, bool *is_new, int *byes)
{
    int count = entries + entries % 2;
    int fewest_byes = MAX_STAGES;
    for (int i = 0; i < entries; i++)
        fewest_byes = MIN(fewest_byes, byes[i]);
    for (int i = 0; i < entries && count > entries; i++)
        is_new[i * count + entries] = is_new[entries * count + i] = byes[i] == fewest_byes;
    int possible = most_pairs(count, is_new, (1U << count) - 1);

    assert_int_equal(stage->pairs.count, entries / 2);
    assert_int_equal(stage->byes.count, entries % 2);
    int made = (int)stage->byes.count;
    if (stage->byes.count > 0)
        assert_int_equal(byes[stage->byes.items[0]]++, fewest_byes);
    for (size_t i = 0; i < stage->pairs.count; i++) {
        const uint16_t *pair = stage->pairs.items[i].entries;
        made += is_new[pair[0] * count + pair[1]];
        is_new[pair[0] * count + pair[1]] = is_new[pair[1] * count + pair[0]] = false;
    }
    assert_int_equal(made, possible);
}

TEST(a_swiss_plays_every_stage_with_the_fewest_rematches_and_byes)
{
    for (uint64_t seed = 0; seed < 240; seed++) {
        int entries = 2 + (int)seed % 12;
        int stages = 2 * entries + 1;
        Simulation simulation = simulation_open(&swiss_format, entries, stages, seed);
        simulation_finish(&simulation, any_outcome);
        assert_int_equal(simulation.stages.drawn.count, stages);
        assert_int_equal(simulation.ledger.results.count, 2 * (entries / 2) * stages);
        bool is_new[MOST * MOST];
        memset(is_new, true, sizeof is_new);
        int byes[MOST] = {0};
        for (int i = 0; i < stages; i++)
            check_swiss_stage(&simulation.stages.drawn.items[i], entries, is_new, byes);
        simulation_close(&simulation);
    }
}

static int better_seed_wins(Simulation *simulation, const Pairing *game)
{
    int *seeds = stages_seeds(&simulation->stages, &simulation->tournament.entries);
    int winner = seeds[game->entries[0]] < seeds[game->entries[1]] ? 1 : 2;
    free(seeds);
    return winner;
}

TEST(a_swiss_pairs_like_scores_and_gives_the_bye_to_the_lowest)
{
    Simulation simulation = simulation_open(&swiss_format, 65, 4, 1);
    simulation_draw(&simulation);
    assert_int_equal(simulation.stages.drawn.items[0].byes.items[0],
                     simulation.stages.seeding.items[64]);
    simulation_play(&simulation, better_seed_wins);
    for (Placing *placings; simulation.stages.drawn.count < 4; free(placings)) {
        placings = simulation_placings(&simulation);
        simulation_draw(&simulation);
        const Stage *stage = &simulation.stages.drawn.items[simulation.stages.drawn.count - 1];
        assert_true(placings[stage->byes.items[0]].points == 0);
        size_t uneven = 0;
        for (size_t i = 0; i < stage->pairs.count; i++) {
            const uint16_t *pair = stage->pairs.items[i].entries;
            assert_in_range(placings[pair[0]].points - placings[pair[1]].points, 0, 2);
            uneven += placings[pair[0]].points != placings[pair[1]].points;
        }
        assert_true(uneven < simulation.stages.drawn.count);
        simulation_play(&simulation, better_seed_wins);
    }
    simulation_close(&simulation);
}

TEST(a_swiss_splits_ties_by_the_opponents_points)
{
    Simulation simulation = simulation_open(&swiss_format, 21, 5, 7);
    simulation_finish(&simulation, any_outcome);
    Placing *placings = simulation_placings(&simulation);
    double points = 0;
    for (size_t place = 0; place < 21; place++) {
        double opponents = 0;
        for (size_t i = 0; i < simulation.schedule.count; i++)
            if (simulation.schedule.items[i].entries[0] == place)
                opponents += placings[simulation.schedule.items[i].entries[1]].points;
        assert_true(placings[place].tiebreak == opponents);
        points += placings[place].points;
        for (size_t other = 0; other < 21; other++)
            if (placings[other].points == placings[place].points)
                assert_int_equal(
                    placings[other].rank<placings[place].rank, placings[other].tiebreak> opponents);
    }
    assert_true(points == 5 * (20 + 2));
    free(placings);
    simulation_close(&simulation);
}

TEST(eight_swiss_stages_rank_200_entries_well)
{
    enum { RUNS = 60 };
    Accuracy sum = {0};
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        Simulation simulation = simulation_open(&swiss_format, 200, 0, seed);
        simulation_finish(&simulation, outcome_by_ratings);
        assert_int_equal(simulation.schedule.count, 1600);
        Accuracy accuracy = simulation_accuracy(&simulation);
        sum.correlation += accuracy.correlation;
        sum.best_in_top += accuracy.best_in_top;
        simulation_close(&simulation);
    }
    assert_true(sum.correlation / RUNS >= 0.92);
    assert_true(sum.best_in_top / RUNS >= 0.85);
}

TEST(the_best_seeds_get_the_byes_and_meet_last)
{
    for (int entries = 2; entries <= 70; entries++) {
        Simulation simulation = simulation_open(&knockout_format, entries, 0, 1);
        simulation_finish(&simulation, better_seed_wins);
        assert_int_equal(simulation.schedule.count, 2 * (entries - 1));
        Placing *placings = simulation_placings(&simulation);
        for (const Placing *placing = placings; placing < placings + entries; placing++) {
            int seed = placing->seed;
            assert_int_equal(placing->rank, (1 << halvings(seed)) / 2 + 1);
            assert_int_equal(placing->byes, seed <= (1 << halvings(entries)) - entries);
        }
        free(placings);
        simulation_close(&simulation);
    }
}

static int first_seat_wins(Simulation *simulation, const Pairing *game)
{
    (void)simulation, (void)game;
    return 1;
}

static int worse_seed_wins_round_3(Simulation *simulation, const Pairing *game)
{
    return game->round == 3 ? 3 - better_seed_wins(simulation, game) : 1;
}

static int champion_seed(Outcome outcome, size_t games)
{
    Simulation simulation = simulation_open(&knockout_format, 2, 0, 1);
    simulation_finish(&simulation, outcome);
    assert_int_equal(simulation.schedule.count, games);
    const Strings *openings = &simulation.tournament.openings;
    for (size_t i = 0; i < games; i++) {
        assert_int_equal(simulation.schedule.items[i].round, i / 2 + 1);
        for (size_t earlier = 0; earlier < i / 2; earlier++)
            assert_string_not_equal(openings->items[i / 2], openings->items[earlier]);
    }
    Placing *placings = simulation_placings(&simulation);
    assert_int_equal(placings[0].rank + placings[1].rank, 3);
    int seed = placings[placings[1].rank == 1].seed;
    free(placings);
    simulation_close(&simulation);
    return seed;
}

TEST(a_level_tie_plays_new_openings_before_the_seed_decides)
{
    assert_int_equal(champion_seed(worse_seed_wins_round_3, 6), 2);
    assert_int_equal(champion_seed(first_seat_wins, 2 + 2 * FURTHER_PAIRS), 1);
}

TEST(those_that_cannot_start_are_in_no_pair_and_rank_last)
{
    const Format *drawn[] = {&swiss_format, &knockout_format};
    for (size_t i = 0; i < COUNT_OF(drawn); i++) {
        Simulation simulation = simulation_open(drawn[i], 12, 0, 3);
        for (size_t place = 0; place < 12; place += 3)
            simulation.tournament.entries.items[place].problem = string_copy("It is broken.");
        simulation_finish(&simulation, any_outcome);
        assert_int_equal(simulation.stages.drawn.count, 3);
        for (size_t k = 0; k < simulation.schedule.count; k++)
            assert_int_not_equal(simulation.schedule.items[k].entries[0] % 3, 0);
        Placing *placings = simulation_placings(&simulation);
        for (size_t place = 0; place < 12; place++)
            assert_int_equal(placings[place].rank == 9, place % 3 == 0);
        free(placings);
        simulation_close(&simulation);
    }
}

TEST(a_void_takes_the_later_stages_and_the_same_result_brings_them_back)
{
    Simulation simulation = simulation_open(&knockout_format, 16, 0, 1);
    simulation_finish(&simulation, better_seed_wins);
    const Pairing *game = &simulation.schedule.items[16];
    assert_int_equal(game->stage, 2);
    Text line = {0};
    record_write_void(&line, game->id, 1, game->stage, "", 0);
    simulation_add_line(&simulation, line.data);
    text_free(&line);
    simulation_reschedule(&simulation);
    assert_int_equal(simulation.stages.drawn.count, 2);
    assert_int_equal(
        schedule_game_count(&simulation.tournament, &simulation.stages, &simulation.schedule), 30);
    simulation_finish(&simulation, better_seed_wins);
    assert_int_equal(simulation.stages.drawn.count, 4);
    assert_int_equal(simulation.ledger.results.count, 30);
    simulation_close(&simulation);
}

TEST(a_stage_that_does_not_fit_the_entries_is_named)
{
    static const char *const cases[][2] = {
        {"[[\"entry0000\",\"stranger\"]]", "'stranger' is not in the field"},
        {"[[\"entry0000\",\"entry0000\"]]", "or is there twice"},
        {"[[\"entry0000\"]]", "not two names"},
        {"7", "no \"pairings\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Simulation simulation = simulation_open(&swiss_format, 2, 0, 1);
        char *line = string_format("{\"format\":1,\"type\":\"stage\",\"stage\":1,\"byes\":[],"
                                   "\"seeding\":[\"entry0000\",\"entry0001\"],\"pairings\":%s}",
                                   cases[i][0]);
        simulation_add_line(&simulation, line);
        free(line);
        Error error;
        assert_false(
            stages_read(&simulation.tournament, &simulation.ledger, &simulation.stages, &error));
        assert_contains(error.message, cases[i][1]);
        simulation_close(&simulation);
    }
}

/* The same vectors are in docs/reference/folder.md. */
TEST(a_stage_is_part_of_the_id_and_the_seeds)
{
    Simulation simulation = simulation_open(&swiss_format, 0, 0, 1);
    GameIdentity identity = {
        &simulation.tournament.settings, {"greedy", "random"}, {"aa", "bb"}, 2, "3341", .stage = 3};
    assert_string_equal(game_id_label(identity_id(&identity)).text, "90abf57f8b8de48e");
    assert_int_equal(identity_seed(&identity, 1), 2130693445);
    simulation_close(&simulation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wish_is_granted_exactly_when_it_costs_no_pair),
        cmocka_unit_test(a_swiss_plays_every_stage_with_the_fewest_rematches_and_byes),
        cmocka_unit_test(a_swiss_pairs_like_scores_and_gives_the_bye_to_the_lowest),
        cmocka_unit_test(a_swiss_splits_ties_by_the_opponents_points),
        cmocka_unit_test(eight_swiss_stages_rank_200_entries_well),
        cmocka_unit_test(the_best_seeds_get_the_byes_and_meet_last),
        cmocka_unit_test(a_level_tie_plays_new_openings_before_the_seed_decides),
        cmocka_unit_test(those_that_cannot_start_are_in_no_pair_and_rank_last),
        cmocka_unit_test(a_void_takes_the_later_stages_and_the_same_result_brings_them_back),
        cmocka_unit_test(a_stage_that_does_not_fit_the_entries_is_named),
        cmocka_unit_test(a_stage_is_part_of_the_id_and_the_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
