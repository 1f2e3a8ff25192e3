#include "support/testing.h"

#include <math.h>

#include "base/memory.h"
#include "base/random.h"
#include "tournament/cholesky.h"
#include "tournament/ratings.h"

enum { MOST_PLAYERS = 80 };

typedef struct {
    size_t count;
    RatedScore scores[MOST_PLAYERS * MOST_PLAYERS];
    Rating ratings[MOST_PLAYERS];
} League;

static League *league_of(size_t count)
{
    static League league;
    league = (League){.count = count};
    return &league;
}

static void add_games(League *league, size_t a, size_t b, uint32_t games, uint32_t half_points)
{
    league->scores[a * league->count + b] = (RatedScore){games, half_points};
    league->scores[b * league->count + a] = (RatedScore){games, 2 * games - half_points};
}

static const Rating *fit(League *league)
{
    ratings_fit(league->scores, league->count, league->ratings);
    return league->ratings;
}

static double expected_score(double lead)
{
    return 1 / (1 + pow(10, -lead / 400));
}

static double uniform(Random *random)
{
    return (double)(random_next(random) >> 11) / 0x1p53;
}

static void play(League *league, const double *truth, size_t a, size_t b, int games, Random *random)
{
    uint32_t wins = 0;
    for (int i = 0; i < games; i++)
        wins += uniform(random) < expected_score(truth[a] - truth[b]);
    add_games(league, a, b, (uint32_t)games, 2 * wins);
}

static void assert_near(double value, double wanted, double tolerance)
{
    if (!(fabs(value - wanted) <= tolerance))
        fail_msg("%.9g is not within %g of %.9g", value, tolerance, wanted);
}

TEST(two_players_match_the_closed_form)
{
    League *league = league_of(2);
    add_games(league, 0, 1, 4000, 6000);
    const Rating *ratings = fit(league);
    double lead = 400 * log10(3);
    double deviation = 400 / M_LN10 / sqrt(4000 * 0.75 * 0.25);
    assert_near(ratings[0].elo, AVERAGE_ELO + lead / 2, 0.01);
    assert_near(ratings[1].elo, AVERAGE_ELO - lead / 2, 0.01);
    assert_near(ratings[0].high - ratings[0].low, 1.96 * deviation, 0.01);
}

TEST(a_chain_adds_up_its_links)
{
    League *league = league_of(3);
    add_games(league, 0, 1, 11000, 20000); /* 10 to 1 is 400 Elo */
    add_games(league, 1, 2, 11000, 20000);
    const Rating *ratings = fit(league);
    for (int i = 0; i < 3; i++)
        assert_near(ratings[i].elo, AVERAGE_ELO + 400 * (1 - i), 0.1);
}

/* A likelihood-ratio test rejects a lead whose chance of n straight wins is below e^-1.92. */
TEST(a_sweep_is_finite_and_bounded_from_below)
{
    double last = AVERAGE_ELO;
    for (uint32_t games = 10; games <= 100000; games *= 10) {
        League *league = league_of(2);
        add_games(league, 0, 1, games, 2 * games);
        Rating winner = fit(league)[0];
        assert_true(winner.elo > last && winner.high < 4000);
        assert_true(winner.high - winner.elo > winner.elo - winner.low);
        double chance = exp(-1.92 / games);
        assert_near(winner.low, AVERAGE_ELO + 200 * log10(chance / (1 - chance)), 50);
        last = winner.elo;
    }
}

TEST(a_player_without_games_has_no_rating)
{
    League *league = league_of(3);
    assert_true(isnan(fit(league)[0].elo));
    add_games(league, 0, 2, 2, 2);
    const Rating *ratings = fit(league);
    assert_true(isnan(ratings[1].elo) && isnan(ratings[1].low) && isnan(ratings[1].high));
    assert_near(ratings[0].elo, AVERAGE_ELO, 1e-9);
}

TEST(groups_that_never_met_get_wide_intervals)
{
    League *league = league_of(4);
    add_games(league, 0, 1, 4000, 6000);
    add_games(league, 2, 3, 4000, 4000);
    const Rating *ratings = fit(league);
    assert_near(ratings[0].elo - ratings[1].elo, 400 * log10(3), 0.1);
    assert_near(ratings[2].elo, AVERAGE_ELO, 1e-6);
    assert_near(ratings[2].high - ratings[2].elo, 1.96 * PRIOR_DEVIATION_ELO / 2, 5);
}

static void assert_at_maximum(const League *league)
{
    for (size_t a = 0; a < league->count; a++) {
        Rating own = league->ratings[a];
        if (isnan(own.elo))
            continue;
        double surplus = 0;
        for (size_t b = 0; b < league->count; b++) {
            RatedScore score = league->scores[a * league->count + b];
            if (score.games)
                surplus += score.half_points / 2.0 -
                           score.games * expected_score(own.elo - league->ratings[b].elo);
        }
        double pull = (own.elo - AVERAGE_ELO) * 400 / M_LN10 / pow(PRIOR_DEVIATION_ELO, 2);
        assert_near(surplus, pull, 1e-3);
        assert_true(isfinite(own.low + own.high) && own.low < own.elo && own.elo < own.high);
    }
}

/* Sparse, lopsided and disconnected fields are where Newton's method goes astray. */
TEST(any_results_reach_the_maximum)
{
    Random random = {1};
    for (int trial = 0; trial < 300; trial++) {
        League *league = league_of(2 + (size_t)random_below(&random, trial % 10 ? 12 : 78));
        int sparseness = 1 + random_below(&random, 8);
        for (size_t a = 0; a < league->count; a++) {
            for (size_t b = a + 1; b < league->count; b++) {
                uint32_t games = 1U << random_below(&random, 17);
                uint32_t halves = (uint32_t)random_below(&random, 3) * games;
                if (random_below(&random, sparseness) == 0)
                    add_games(league, a, b, games, trial % 2 ? 2 * games : halves);
            }
        }
        fit(league);
        assert_at_maximum(league);
    }
}

/* The first `opponents` players meet everyone after them; nobody else meets. */
static double coverage(size_t count, size_t opponents, int games, int trials)
{
    Random random = {7};
    int covered = 0;
    for (int trial = 0; trial < trials; trial++) {
        double truth[MOST_PLAYERS] = {0};
        double mean = 0;
        for (size_t i = 0; i < count; i++) {
            truth[i] = 600 * uniform(&random);
            mean += truth[i] / (double)count;
        }
        League *league = league_of(count);
        for (size_t a = 0; a < opponents; a++)
            for (size_t b = opponents < count ? opponents : a + 1; b < count; b++)
                play(league, truth, a, b, games, &random);
        const Rating *ratings = fit(league);
        for (size_t i = 0; i < count; i++) {
            double elo = AVERAGE_ELO + truth[i] - mean;
            covered += ratings[i].low <= elo && elo <= ratings[i].high;
        }
    }
    return covered / (double)trials / (double)count;
}

TEST(intervals_cover_the_truth_95_times_in_100)
{
    assert_near(coverage(2, 2, 100, 2000), 0.95, 0.02);
    assert_near(coverage(8, 8, 10, 500), 0.95, 0.02);
    assert_near(coverage(40, 40, 2, 100), 0.95, 0.02);
    assert_near(coverage(60, 4, 8, 60), 0.95, 0.02);
}

TEST(cholesky_inverts_a_known_matrix)
{
    enum { SIZE = 9 }; /* 2 on the diagonal and -1 beside it has a closed-form inverse */
    Matrix matrix = matrix_make(SIZE);
    for (size_t i = 0; i < SIZE; i++) {
        matrix_row(&matrix, i)[i] = 2;
        if (i > 0)
            matrix_row(&matrix, i)[i - 1] = -1;
    }
    cholesky_factor(&matrix);
    double diagonal[SIZE];
    double vector[SIZE] = {1};
    cholesky_inverse_diagonal(&matrix, diagonal);
    cholesky_solve(&matrix, vector);
    for (int i = 0; i < SIZE; i++) {
        assert_near(diagonal[i], (i + 1.0) * (SIZE - i) / (SIZE + 1), 1e-12);
        assert_near(vector[i], (SIZE - i) / (SIZE + 1.0), 1e-12);
    }
    matrix_free(&matrix);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_players_match_the_closed_form),
        cmocka_unit_test(a_chain_adds_up_its_links),
        cmocka_unit_test(a_sweep_is_finite_and_bounded_from_below),
        cmocka_unit_test(a_player_without_games_has_no_rating),
        cmocka_unit_test(groups_that_never_met_get_wide_intervals),
        cmocka_unit_test(any_results_reach_the_maximum),
        cmocka_unit_test(intervals_cover_the_truth_95_times_in_100),
        cmocka_unit_test(cholesky_inverts_a_known_matrix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
