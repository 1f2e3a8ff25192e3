#include "support/testing.h"

#include "analysis/drills.h"
#include "base/memory.h"
#include "rules/croquet.h"
#include "rules/link4.h"

static int count_drills(const Game *game, Options options)
{
    int found = 0;
    for (const Drill *drill = drill_after(game, NULL); drill; drill = drill_after(game, drill)) {
        History history;
        if (!drill_find_start(drill, game, &options, &history))
            continue;
        History replayed = history_start(game, &options);
        Error error;
        for (int ply = 0; ply < history.length; ply++)
            assert_true(history_try(&replayed, move_label(history.moves[ply]).text, &error));
        assert_false(history_is_over(&replayed));
        assert_true(drill->fits(&replayed));
        found++;
    }
    return found;
}

TEST(every_board_has_every_drill)
{
    for (int width = 3; width <= 9; width++) {
        for (int height = 3; height <= 9 && width * (height + 1) <= 64; height++) {
            bool can_be_lost = width > 3 || height > 5; /* else there is no room for two threats */
            assert_int_equal(count_drills(&link4_game, (Options){{width, height}}),
                             6 + can_be_lost);
        }
    }
}

TEST(every_lawn_has_every_drill)
{
    for (int goal = 20; goal <= 200; goal += 10)
        assert_int_equal(count_drills(&croquet_game, (Options){{goal}}), 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_board_has_every_drill),
        cmocka_unit_test(every_lawn_has_every_drill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
