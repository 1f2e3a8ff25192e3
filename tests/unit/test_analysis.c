#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>

#include "analysis/lesson.h"
#include "rules/link4.h"
#include "run/solver_client.h"

/* Three moves in column 1, each with a made-up best value and played value, such as "W9 D". */
static Analysis analysis_of(const char *first, const char *second, const char *third)
{
    History history = line_after(&link4_game, NULL, "111");
    Analysis analysis = analysis_make(&history, &(Solutions){0});
    const char *pairs[] = {first, second, third};
    for (int i = 0; i < 3; i++) {
        char best[8];
        char played[8];
        assert_int_equal(sscanf(pairs[i], "%7s %7s", best, played), 2);
        assert_true(value_parse(best, &analysis.moves[i].best));
        assert_true(value_parse(played, &analysis.moves[i].played));
        analysis.moves[i].best_move = 4;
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

static void assert_lesson(Analysis analysis, int opening, int winner, int ply, const char *words)
{
    Lesson lesson = analysis_lesson(&analysis, &link4_game, opening, winner, 0);
    assert_int_equal(lesson.ply, ply);
    assert_int_equal(lesson.better, ply ? 4 : NOT_A_MOVE);
    assert_string_equal(lesson.sentence, words);
    analysis_free(&analysis);
}

TEST(a_plain_blunder_is_named_in_a_game_that_was_lost_anyway)
{
    const char *words = "Column 1 let the opponent win at once. Column 4 would have held out for "
                        "30 plies, even against perfect play.";
    assert_lesson(analysis_of("L32 L32", "W31 W31", "L30 L2"), 0, 2, 3, words);
    assert_lesson(analysis_of("D L32", "W31 W31", "L30 L2"), 0, 2, 3, words);
    assert_lesson(analysis_of("D L32", "W31 W31", "L30 L2"), 3, 2, 0,
                  "The given opening decided the game.");
    assert_lesson(analysis_of("L32 L32", "W31 W31", "L30 L2"), 0, 1, 0,
                  "The fault decided the game, and no move did.");
}

TEST(a_slow_loss_or_one_that_nothing_puts_off_is_no_blunder)
{
    const char *words = "No move decided the game: it ended as perfect play does.";
    assert_lesson(analysis_of("L32 L32", "W31 W31", "L30 L6"), 0, 2, 0, words);
    assert_lesson(analysis_of("L4 L4", "W3 W3", "L2 L2"), 0, 2, 0, words);
    assert_lesson(analysis_of("L5 L5", "W4 W4", "L3 L2"), 0, 2, 0, words);
    assert_lesson(analysis_of("W9 L8", "W7 W7", "L6 L6"), 0, 2, 1,
                  "Column 1 turned a win into a loss in 8 plies. Column 4 would have forced a win "
                  "in 9 plies.");
}

TEST(a_search_that_saw_every_move_lose_is_blamed_for_an_earlier_one)
{
    Analysis analysis = analysis_of("D L6", "W5 W5", "L4 L2");
    assert_int_equal(analysis_lesson(&analysis, &link4_game, 0, 2, 3).ply, 3);
    assert_int_equal(analysis_lesson(&analysis, &link4_game, 0, 2, 4).ply, 1);
    analysis_free(&analysis);
}

TEST(a_blunder_needs_no_best_value_but_a_move_that_is_proven_safer)
{
    Analysis analysis = analysis_of("? ?", "? ?", "? L4");
    analysis.moves[2].safe_plies = 4;
    assert_false(analysis_is_blunder(&analysis, 3));
    analysis.moves[2].safe_plies = 5;
    assert_lesson(analysis, 0, 2, 3,
                  "Column 1 let the opponent force a win within 4 plies. Column 4 would have "
                  "prevented that.");
}

static PositionKey key_after(const Game *game, const char *options, const char *moves)
{
    History history = line_after(game, options, moves);
    PositionKey *keys = position_keys(&history);
    PositionKey key = keys[history.length];
    free(keys);
    return key;
}

TEST(a_key_is_of_the_position_the_rules_and_the_options)
{
    Game file = link4_game;
    file.source = file.source_hash = "one";
    Game edited = file;
    edited.source_hash = "another";
    assert_true(key_after(&link4_game, NULL, "1234") == key_after(&link4_game, NULL, "3214"));
    assert_true(key_after(&link4_game, NULL, "1234") != key_after(&link4_game, NULL, "2134"));
    assert_true(key_after(&link4_game, NULL, "") != key_after(&link4_game, "width=7", ""));
    assert_true(key_after(&file, NULL, "1234") != key_after(&file, NULL, "3214"));
    assert_true(key_after(&file, NULL, "12") != key_after(&edited, NULL, "12"));
}

TEST(a_stored_line_that_is_cut_or_changed_anywhere_gives_nothing)
{
    Text line = {0};
    solution_write_line(7, &(Solution){{VALUE_WIN, 17}, "d3", 0, 0}, &line);
    Solutions solutions = {0};
    for (size_t i = 0; i + 1 < line.length; i++) {
        solutions_add_line(&solutions, line.data, i);
        line.data[i] ^= 1;
        solutions_add_line(&solutions, line.data, line.length - 1);
        line.data[i] ^= 1;
    }
    assert_int_equal(solutions.all.count, 0);
    solutions_add_line(&solutions, line.data, line.length - 1);
    solutions_add(&solutions, 7, &(Solution){.tried_ms = 400});
    assert_int_equal(solutions_get(&solutions, 7).value.plies, 17);
    assert_string_equal(solutions_get(&solutions, 7).move, "d3");
    solutions_free(&solutions);
    text_free(&line);
}

/* In each, the second player fails to block at ply 6. They begin alike. */
static SolveOrder *order_of_two_games(const Solutions *solutions, bool only_deciding, int engines)
{
    static GameToSolve games[2];
    games[0] = (GameToSolve){line_after(&link4_game, NULL, "1212131"), 0, 1};
    games[1] = (GameToSolve){line_after(&link4_game, NULL, "1213141"), 0, 1};
    SolveGoal goal = {game_source_of(games, 2), only_deciding, 10 * SECOND};
    return solve_order_make(&goal, solutions, engines);
}

static SolveStep next_step(SolveOrder *order, int engine, SolverQuestion *question)
{
    SolveStep step = SOLVE_GO_ON;
    while (step == SOLVE_GO_ON)
        step = solve_order_step(order, engine, question);
    return step;
}

/* All is drawn until the blunder. The position after `hard_plies` takes a second. */
static void answer(Solutions *solutions, const SolverQuestion *question, int hard_plies)
{
    Solution solution = {.tried_ms = question->time_ms};
    if (question->plies != hard_plies || question->time_ms >= 1000)
        assert_true(solution_parse(question->plies == 6 ? "W1 1" : "D 1", &solution));
    solutions_add(solutions, question->key, &solution);
}

/* A digit for each question: the plies that lead to its position. */
static void assert_questions(Solutions *solutions, bool only_deciding, int hard_plies,
                             const char *expected)
{
    SolveOrder *order = order_of_two_games(solutions, only_deciding, 1);
    Text asked = {0};
    for (SolverQuestion question; next_step(order, 0, &question) == SOLVE_ASK;) {
        text_add_int(&asked, question.plies);
        answer(solutions, &question, hard_plies);
    }
    assert_string_equal(text_string(&asked), expected);
    assert_int_equal(solve_order_counts(order).decided, 2);
    assert_true(only_deciding || solve_order_counts(order).solved == 2);
    text_free(&asked);
    solve_order_free(order);
}

TEST(deciding_moves_come_first_and_nothing_is_solved_twice)
{
    Solutions solutions = {0};
    assert_questions(&solutions, false, -1, "6565432104");
    assert_questions(&solutions, false, -1, "");
    solutions_free(&solutions);
    assert_questions(&solutions, true, -1, "6565");
    assert_questions(&solutions, false, -1, "432104");
    solutions_free(&solutions);
}

TEST(a_hard_position_hides_no_easy_one_and_gets_more_time_later)
{
    Solutions solutions = {0};
    assert_questions(&solutions, false, 3, "6565432104333");
    solutions_free(&solutions);
}

TEST(two_engines_are_never_asked_the_same)
{
    Solutions solutions = {0};
    assert_questions(&solutions, true, -1, "6565");
    SolveOrder *order = order_of_two_games(&solutions, false, 2);
    SolverQuestion questions[2];
    for (int engine = 0; engine < 2; engine++)
        assert_int_equal(next_step(order, engine, &questions[engine]), SOLVE_ASK);
    for (int engine = 0; engine < 2; engine++) {
        answer(&solutions, &questions[engine], -1);
        assert_int_equal(next_step(order, engine, &questions[engine]), SOLVE_ASK);
    }
    assert_int_equal(questions[0].plies, 3);
    assert_int_equal(questions[1].plies, 2);
    solve_order_free(order);
    solutions_free(&solutions);
}

TEST(a_pass_waits_for_its_last_answer)
{
    Solutions solutions = {0};
    SolveOrder *order = order_of_two_games(&solutions, true, 2);
    SolverQuestion first[2];
    SolverQuestion again;
    for (int engine = 0; engine < 2; engine++)
        assert_int_equal(next_step(order, engine, &first[engine]), SOLVE_ASK);
    answer(&solutions, &first[0], 6);
    assert_int_equal(next_step(order, 0, &again), SOLVE_WAIT);
    answer(&solutions, &first[1], 6);
    assert_int_equal(next_step(order, 1, &again), SOLVE_ASK);
    assert_true(again.key == first[0].key && again.time_ms > first[0].time_ms);
    solve_order_free(order);
    solutions_free(&solutions);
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
    GameToSolve game = {line_after(&link4_game, NULL, "11"), 0, 1};
    SolutionsFile store = solutions_file_open("/dev/null");
    int failures = 0;
    SolveGoal goal = {game_source_of(&game, 1), false, MINUTE};
    solver_client_start(&loop, &(SolverJob){goal, &store, 2, NULL, count_failure, &failures});
    assert_int_equal(failures, 0);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(failures, 1);
    assert_int_equal(uv_loop_close(&loop), 0);
    solutions_file_close(&store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_mistake_decides),
        cmocka_unit_test(a_game_without_mistakes_was_decided_from_the_start),
        cmocka_unit_test(an_unsolved_move_is_never_guessed_at),
        cmocka_unit_test(a_plain_blunder_is_named_in_a_game_that_was_lost_anyway),
        cmocka_unit_test(a_slow_loss_or_one_that_nothing_puts_off_is_no_blunder),
        cmocka_unit_test(a_search_that_saw_every_move_lose_is_blamed_for_an_earlier_one),
        cmocka_unit_test(a_blunder_needs_no_best_value_but_a_move_that_is_proven_safer),
        cmocka_unit_test(a_key_is_of_the_position_the_rules_and_the_options),
        cmocka_unit_test(a_stored_line_that_is_cut_or_changed_anywhere_gives_nothing),
        cmocka_unit_test(deciding_moves_come_first_and_nothing_is_solved_twice),
        cmocka_unit_test(a_hard_position_hides_no_easy_one_and_gets_more_time_later),
        cmocka_unit_test(two_engines_are_never_asked_the_same),
        cmocka_unit_test(a_pass_waits_for_its_last_answer),
        cmocka_unit_test(a_missing_engine_is_reported_once_from_the_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
