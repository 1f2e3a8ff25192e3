#include "support/testing.h"

#include "base/random.h"
#include "match/stopwatch.h"

static void add(Stopwatch *watch, int times, int length, int ran, int waited)
{
    for (int i = 0; i < times; i++)
        stopwatch_add(watch,
                      (Interval){length * MILLISECOND, ran * MILLISECOND, waited * MILLISECOND});
}

static int billed(const Stopwatch *watch)
{
    return (int)(stopwatch_read(watch).billed / MILLISECOND);
}

TEST(computing_and_sleeping_are_billed)
{
    Stopwatch watch = {0};
    add(&watch, 10, 25, 25, 0);
    add(&watch, 10, 25, 0, 0);
    assert_int_equal(billed(&watch), 500);
    assert_int_equal(watch.idle, 250 * MILLISECOND);
}

TEST(waiting_for_a_core_is_not)
{
    Stopwatch watch = {0};
    add(&watch, 60, 30, 10, 20);
    assert_int_equal(billed(&watch), 600);
    assert_int_equal(stopwatch_read(&watch).wait, 1200 * MILLISECOND);
}

TEST(a_wait_that_is_reported_late_is_excused_and_was_never_certain)
{
    Stopwatch watch = {0};
    add(&watch, 1, 25, 5, 0);
    add(&watch, 20, 25, 0, 0);
    assert_int_equal(watch.settled, 5 * MILLISECOND);
    add(&watch, 1, 25, 25, 520);
    assert_int_equal(billed(&watch), 30);
}

TEST(waiting_behind_its_own_threads_buys_nothing)
{
    Stopwatch watch = {0};
    add(&watch, 40, 25, 25, 75);
    assert_int_equal(billed(&watch), 1000);
    add(&watch, 20, 25, 0, 0);
    assert_int_equal(billed(&watch), 1500);

    Stopwatch slept_first = {0};
    add(&slept_first, 40, 25, 0, 0);
    add(&slept_first, 20, 25, 25, 75);
    assert_in_range(billed(&slept_first), 1400, 1500);
}

TEST(a_stall_is_free_and_a_debt_is_not)
{
    Stopwatch watch = {0};
    stopwatch_add_debt(&watch, 30 * MICROSECOND);
    assert_int_equal(stopwatch_read(&watch).billed, 0);
    stopwatch_add_debt(&watch, 70 * MILLISECOND);
    stopwatch_add_stall(&watch, (Interval){5 * SECOND, 5 * SECOND, 0});
    add(&watch, 1, 10, 10, 0);
    assert_int_equal(billed(&watch), 80);
}

TEST(all_wall_time_is_either_billed_or_excused)
{
    Random random = {4};
    for (int round = 0; round < 200; round++) {
        Stopwatch watch = {0};
        for (int i = 0; i < 50; i++) {
            Nanos settled = watch.settled;
            add(&watch, 1, random_below(&random, 30),
                random_below(&random, 3) * random_below(&random, 20), random_below(&random, 60));
            assert_true(watch.settled >= settled && watch.doubtful >= 0);
            assert_int_equal(stopwatch_read(&watch).billed + watch.wait, watch.wall);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computing_and_sleeping_are_billed),
        cmocka_unit_test(waiting_for_a_core_is_not),
        cmocka_unit_test(a_wait_that_is_reported_late_is_excused_and_was_never_certain),
        cmocka_unit_test(waiting_behind_its_own_threads_buys_nothing),
        cmocka_unit_test(a_stall_is_free_and_a_debt_is_not),
        cmocka_unit_test(all_wall_time_is_either_billed_or_excused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
