#include "support/testing.h"

#include "base/random.h"
#include "match/stopwatch.h"

typedef enum { AWAKE, ASLEEP } Ending;

static void add(Stopwatch *watch, int times, int length, int ran, int waited, Ending ending)
{
    for (int i = 0; i < times; i++)
        stopwatch_add(watch, (Interval){.length = length * MILLISECOND,
                                        .ran = ran * MILLISECOND,
                                        .waited = waited * MILLISECOND,
                                        .ends_asleep = ending == ASLEEP,
                                        .has_all_waits = true});
}

static int billed(const Stopwatch *watch)
{
    return (int)(stopwatch_read(watch).billed / MILLISECOND);
}

TEST(computing_and_sleeping_are_billed)
{
    Stopwatch watch = {0};
    add(&watch, 10, 25, 25, 0, AWAKE);
    add(&watch, 10, 25, 0, 0, ASLEEP);
    assert_int_equal(billed(&watch), 500);
    assert_int_equal(watch.idle, 250 * MILLISECOND);
}

TEST(waiting_for_a_core_is_not_even_if_no_count_shows_it)
{
    Stopwatch watch = {.margin = 50 * MILLISECOND};
    add(&watch, 30, 30, 10, 20, AWAKE);
    add(&watch, 30, 30, 10, 0, AWAKE);
    assert_int_equal(billed(&watch), 600);
    assert_int_equal(stopwatch_read(&watch).wait, 1200 * MILLISECOND);
    assert_int_equal(stopwatch_estimate(&watch).billed, 1200 * MILLISECOND);
}

TEST(a_wait_that_is_reported_late_takes_back_what_looked_like_sleep)
{
    Stopwatch watch = {.margin = 50 * MILLISECOND};
    add(&watch, 1, 25, 0, 0, ASLEEP);
    add(&watch, 20, 25, 0, 0, AWAKE);
    assert_int_equal(billed(&watch), 50);
    add(&watch, 1, 25, 25, 490, ASLEEP);
    assert_int_equal(billed(&watch), 50);
}

TEST(waiting_behind_its_own_threads_buys_nothing)
{
    Stopwatch watch = {0};
    add(&watch, 40, 25, 25, 75, AWAKE);
    assert_int_equal(billed(&watch), 1000);
    add(&watch, 20, 25, 0, 0, ASLEEP);
    add(&watch, 20, 25, 25, 75, AWAKE);
    assert_int_equal(billed(&watch), 2000);
}

TEST(with_no_counts_a_sleeper_is_billed_and_estimates_fill_only_the_margin)
{
    Stopwatch sleeper = {0};
    Stopwatch napper = {.margin = 50 * MILLISECOND};
    for (int i = 0; i <= 100; i++) {
        Interval interval = {.length = 5 * MILLISECOND, .ends_asleep = true};
        stopwatch_add(&sleeper, interval);
        interval.ends_asleep = i % 2;
        stopwatch_add(&napper, interval);
    }
    assert_int_equal(billed(&sleeper), 500);
    assert_int_equal(billed(&napper), 50);
}

TEST(rounded_cpu_time_is_billed_only_as_far_as_it_is_certain)
{
    Stopwatch watch = {0};
    stopwatch_add(
        &watch,
        (Interval){.length = SECOND, .ran = 110 * MILLISECOND, .rounding = 20 * MILLISECOND});
    assert_int_equal(billed(&watch), 90);
    watch.margin = 50 * MILLISECOND;
    assert_int_equal(billed(&watch), 120);
}

TEST(a_stall_is_free_and_a_debt_is_not)
{
    Stopwatch watch = {0};
    stopwatch_add_debt(&watch, 30 * MICROSECOND);
    assert_int_equal(stopwatch_read(&watch).billed, 0);
    stopwatch_add_debt(&watch, 70 * MILLISECOND);
    stopwatch_add_stall(&watch, (Interval){.length = 5 * SECOND, .ran = 5 * SECOND});
    add(&watch, 1, 10, 10, 0, AWAKE);
    assert_int_equal(billed(&watch), 80);
}

/* An engine runs, waits and sleeps at random, and we look at random. A wait is counted when it
 * ends. Returns the time that it really used. */
static Nanos simulate(Stopwatch *watch, Random *random, bool has_counts)
{
    enum { RUNS, WAITS, SLEEPS } state = WAITS;
    Interval interval = {.has_all_waits = has_counts};
    Nanos used = 0;
    Nanos wait = 0;
    for (int step = 0; step < 400; step++) {
        interval.length += MILLISECOND;
        interval.ran += state == RUNS ? MILLISECOND : 0;
        used += state == WAITS ? 0 : MILLISECOND;
        wait += state == WAITS ? MILLISECOND : 0;
        if (random_below(random, 8) == 0) {
            interval.waited += has_counts ? wait : 0;
            wait = 0;
            /* With no counts, sleeps and waits cannot be told apart within one interval. */
            bool may_sleep = has_counts || step > 200;
            if (state == WAITS)
                state = RUNS;
            else if (state == RUNS && may_sleep && random_below(random, 2))
                state = SLEEPS;
            else if (state == RUNS || has_counts)
                state = WAITS;
        }
        interval.ends_asleep = state == SLEEPS;
        if (random_below(random, 10) == 0) {
            stopwatch_add(watch, interval);
            interval = (Interval){.has_all_waits = has_counts};
        }
    }
    return used;
}

TEST(no_more_than_the_margin_is_ever_billed_beyond_what_was_used)
{
    Random random = {4};
    for (int round = 0; round < 2000; round++) {
        Stopwatch watch = {.margin = 10 * MILLISECOND * random_below(&random, 3)};
        Nanos used = simulate(&watch, &random, round % 2);
        Timing timing = stopwatch_read(&watch);
        assert_in_range(timing.billed, timing.cpu, used + watch.margin);
        assert_int_equal(timing.billed + timing.wait, timing.wall);
    }
}

TEST(nor_in_all_the_moves_that_come_off_one_bank)
{
    Random random = {5};
    for (int round = 0; round < 200; round++) {
        Stopwatch watch = {.margin = 10 * MILLISECOND * random_below(&random, 3)};
        Nanos used = 0;
        Nanos ran = 0;
        Nanos paid = 0;
        for (int move = 0; move < 20; move++, watch = stopwatch_next(&watch)) {
            used += simulate(&watch, &random, round % 2);
            ran += watch.cpu;
            paid += stopwatch_read(&watch).billed;
            assert_in_range(paid, ran, used + watch.margin);
        }
    }
}

/* Each move runs 2 ms in a child, which the kernel counts in ticks of 10 ms, and waits 28 ms. */
TEST(rounding_does_not_add_up_in_a_bank)
{
    Stopwatch watch = {.margin = 50 * MILLISECOND};
    Nanos paid = 0;
    for (int move = 1; move <= 100; move++, watch = stopwatch_next(&watch)) {
        stopwatch_add(&watch, (Interval){.length = 30 * MILLISECOND,
                                         .ran = move % 5 ? 0 : 10 * MILLISECOND,
                                         .rounding = 20 * MILLISECOND});
        paid += stopwatch_read(&watch).billed;
    }
    assert_in_range(paid, 200 * MILLISECOND, 210 * MILLISECOND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computing_and_sleeping_are_billed),
        cmocka_unit_test(waiting_for_a_core_is_not_even_if_no_count_shows_it),
        cmocka_unit_test(a_wait_that_is_reported_late_takes_back_what_looked_like_sleep),
        cmocka_unit_test(waiting_behind_its_own_threads_buys_nothing),
        cmocka_unit_test(with_no_counts_a_sleeper_is_billed_and_estimates_fill_only_the_margin),
        cmocka_unit_test(rounded_cpu_time_is_billed_only_as_far_as_it_is_certain),
        cmocka_unit_test(a_stall_is_free_and_a_debt_is_not),
        cmocka_unit_test(no_more_than_the_margin_is_ever_billed_beyond_what_was_used),
        cmocka_unit_test(nor_in_all_the_moves_that_come_off_one_bank),
        cmocka_unit_test(rounding_does_not_add_up_in_a_bank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
