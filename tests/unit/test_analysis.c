#include "support/testing.h"

#include "base/memory.h"
#include "core/analysis.h"
#include "io/analyst.h"
#include "rules/link4.h"

/* Three moves in column 1, with made-up answers. NULL leaves a move unanswered. */
static Analysis analysis_of(const char *first, const char *second, const char *third)
{
    Line line = line_after(&link4_game, NULL, "111");
    Analysis analysis = analysis_make(&line);
    const char *answers[] = {first, second, third};
    for (int ply = 1; ply <= 3; ply++)
        if (answers[ply - 1])
            assert_true(analysis_take_answer(&analysis, ply, answers[ply - 1]));
    return analysis;
}

static void assert_decision(const Analysis *analysis, int opening, int winner, DecisionKind kind,
                            int ply)
{
    Decision decision = analysis_decision(analysis, opening, winner);
    assert_int_equal(decision.kind, kind);
    assert_int_equal(decision.ply, ply);
}

TEST(the_last_mistake_decides)
{
    Analysis analysis = analysis_of("1:D 2:W9 3:W7", "1:L8 2:D", "1:W7 2:W3");
    assert_int_equal(analysis.moves[0].best_move, 3);
    assert_int_equal(analysis_mistake(&analysis, 1), MISTAKE_WIN_TO_DRAW);
    assert_int_equal(analysis_mistake(&analysis, 2), MISTAKE_DRAW_TO_LOSS);
    assert_int_equal(analysis_mistake(&analysis, 3), MISTAKE_NONE); /* only a slower win */
    assert_decision(&analysis, 0, 1, DECIDED_BY_MOVE, 2);
    assert_decision(&analysis, 2, 1, DECIDED_BY_OPENING, 2);
    assert_decision(&analysis, 0, 2, DECIDED_BY_FAULT, 0);
    analysis_free(&analysis);
}

TEST(a_game_without_mistakes_was_decided_from_the_start)
{
    Analysis analysis = analysis_of("1:D 2:L4", "1:D", "1:D 2:D");
    assert_decision(&analysis, 0, 0, DECIDED_FROM_START, 0);
    assert_decision(&analysis, 0, 1, DECIDED_BY_FAULT, 0);
    analysis_free(&analysis);
}

TEST(an_unsolved_move_is_never_guessed_at)
{
    Analysis analysis = analysis_of("1:L4 2:W9", "1:W3 2:?", "1:L2 2:W1 3:?");
    assert_int_equal(analysis.moves[1].best.kind, VALUE_UNKNOWN);
    assert_int_equal(analysis_mistake(&analysis, 3), MISTAKE_WIN_TO_LOSS);
    assert_int_equal(analysis_unknown_count(&analysis), 1);
    assert_decision(&analysis, 0, 2, DECIDED_BY_MOVE, 3);
    analysis_free(&analysis);

    analysis = analysis_of("1:L4 2:W9", NULL, "1:L2");
    assert_decision(&analysis, 0, 2, DECIDED_UNKNOWN, 0);
    analysis_free(&analysis);
}

TEST(a_garbled_answer_changes_nothing)
{
    const char *answers[] = {"", "error: no", "2:W3", "1:X3", "1:W3 2", "1:", "1:W99999999999"};
    Analysis analysis = analysis_of(NULL, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        assert_false(analysis_take_answer(&analysis, 1, answers[i]));
    assert_int_equal(analysis.moves[0].played.kind, VALUE_UNKNOWN);
    analysis_free(&analysis);
}

static void count_failure(void *context, const Error *failure)
{
    assert_true(failure && failure->status == STATUS_HOST);
    ++*(int *)context;
}

/* No engine program is beside a unit test. */
TEST(a_missing_engine_is_reported_once_from_the_loop)
{
    uv_loop_t loop;
    assert_int_equal(uv_loop_init(&loop), 0);
    Line line = line_after(&link4_game, NULL, "11");
    Analysis analysis;
    int failures = 0;
    analyst_start(&loop,
                  &(AnalystJob){&line, &analysis, 1, SECOND, true, count_failure, &failures});
    assert_int_equal(failures, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(failures, 1);
    assert_int_equal(uv_loop_close(&loop), 0);
    analysis_free(&analysis);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_mistake_decides),
        cmocka_unit_test(a_game_without_mistakes_was_decided_from_the_start),
        cmocka_unit_test(an_unsolved_move_is_never_guessed_at),
        cmocka_unit_test(a_garbled_answer_changes_nothing),
        cmocka_unit_test(a_missing_engine_is_reported_once_from_the_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
