#include "base/random.h"
#include "site/http/cpu_share.h"
#include "support/testing.h"

TEST(a_burst_is_free_but_is_not_saved_up_twice)
{
    CpuShare cpu_share = {.percent = 10, .burst = SECOND};
    cpu_share_spend(&cpu_share, SECOND, HOUR);
    assert_int_equal(cpu_share_wait(&cpu_share, HOUR), 0);
    cpu_share_spend(&cpu_share, SECOND, HOUR);
    assert_int_equal(cpu_share_wait(&cpu_share, HOUR), 10 * SECOND);
    assert_int_equal(cpu_share_wait(&cpu_share, HOUR + 10 * SECOND), 0);
}

TEST(a_greedy_spender_gets_its_share_and_no_more)
{
    Random random = {1};
    CpuShare cpu_share = {.percent = 8, .burst = SECOND};
    Nanos spent = 0;
    for (Nanos now = HOUR; now < 2 * HOUR;) {
        Nanos cost = (1 + random_below(&random, 100)) * MILLISECOND;
        spent += cost;
        now += cost;
        cpu_share_spend(&cpu_share, cost, now);
        now += cpu_share_wait(&cpu_share, now);
    }
    assert_in_range(spent, HOUR * 8 / 100, HOUR * 8 / 100 + 2 * SECOND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_is_free_but_is_not_saved_up_twice),
        cmocka_unit_test(a_greedy_spender_gets_its_share_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
