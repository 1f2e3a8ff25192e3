#include "support/testing.h"

#include <stdio.h>

#include "analysis/solve_order.h"
#include "rules/link4.h"
#include "run/solver_client.h"

/* Three moves in column 1, each with a made-up best value and played value, such as "W9 D". */
static Analysis analysis_of(const char *first, const char *second, const char *third)
{
    History history = line_after(&link4_game, NULL, "111");
    Analysis analysis = analysis_make(&history);
    const char *pairs[] = {first, second, third};
    for (int i = 0; i < 3; i++) {
        char best[8];
        char played[8];
        assert_int_equal(sscanf(pairs[i], "%7s %7s", best, played), 2);
        assert_true(value_parse(best, &analysis.moves[i].best));
        assert_true(value_parse(played, &analysis.moves[i].played));
    }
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
    Analysis analysis = analysis_of("W7 D", "D L8", "W3 W7");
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
    Analysis analysis = analysis_of("D D", "D D", "D D");
    assert_decision(&analysis, 0, 0, DECIDED_FROM_START, 0);
    assert_decision(&analysis, 0, 1, DECIDED_BY_FAULT, 0);
    analysis_free(&analysis);
}

TEST(an_unsolved_move_is_never_guessed_at)
{
    Analysis analysis = analysis_of("W9 L4", "? W3", "W1 L2");
    assert_int_equal(analysis_mistake(&analysis, 3), MISTAKE_WIN_TO_LOSS);
    assert_int_equal(analysis_unknown_count(&analysis), 1);
    assert_decision(&analysis, 0, 2, DECIDED_BY_MOVE, 3);
    analysis_free(&analysis);

    analysis = analysis_of("W9 L4", "? ?", "L2 L2");
    assert_decision(&analysis, 0, 2, DECIDED_UNKNOWN, 0);
    analysis_free(&analysis);
}

/* Answers as a solver would that sees only a win at once. */
static Value win_at_once(const char *moves)
{
    History history = line_after(&link4_game, NULL, moves);
    assert_false(history_is_over(&history));
    MoveList legal = legal_of(&history);
    for (int i = 0; i < legal.count; i++) {
        History next = history;
        history_play(&next, legal.moves[i]);
        if (history_is_over(&next))
            return (Value){VALUE_WIN, 1};
    }
    return (Value){VALUE_UNKNOWN, 0};
}

TEST(a_hard_position_hides_no_easy_one_before_it)
{
    History history = line_after(&link4_game, NULL, "1212123521");
    Analysis analysis;
    SolveOrder order = solve_order_make(&history, &analysis, 1);
    for (int i = 0; i < 100; i++) {
        Text question = {0};
        assert_true(solve_order_ask(&order, &question));
        solve_order_answer(&order, win_at_once(text_string(&question)));
        text_free(&question);
    }
    assert_int_equal(analysis_mistake(&analysis, 7), MISTAKE_WIN_TO_LOSS);
    assert_int_equal(analysis.moves[6].best_move, 1);
    assert_int_equal(analysis.moves[0].best.kind, VALUE_UNKNOWN);
    solve_order_free(&order);
    analysis_free(&analysis);
}

TEST(an_unanswered_question_is_asked_again_until_all_is_solved)
{
    History history = line_after(&link4_game, NULL, "123");
    Analysis analysis;
    SolveOrder order = solve_order_make(&history, &analysis, 1);
    Text question = {0};
    for (int asked = 0; solve_order_ask(&order, &question); asked++) {
        assert_in_range(asked, 0, 100);
        solve_order_answer(&order, (Value){asked < 20 ? VALUE_UNKNOWN : VALUE_DRAW, 0});
    }
    assert_int_equal(analysis_unknown_count(&analysis), 0);
    text_free(&question);
    solve_order_free(&order);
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
    History history = line_after(&link4_game, NULL, "11");
    Analysis analysis;
    int failures = 0;
    solver_client_start(
        &loop, &(SolverJob){&history, &analysis, 1, SECOND, true, count_failure, &failures});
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
        cmocka_unit_test(a_hard_position_hides_no_easy_one_before_it),
        cmocka_unit_test(an_unanswered_question_is_asked_again_until_all_is_solved),
        cmocka_unit_test(a_missing_engine_is_reported_once_from_the_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
