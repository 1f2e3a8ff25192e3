#include "support/testing.h"

#include "base/memory.h"
#include "base/random.h"
#include "croquet/engine.h"
#include "link4/engine.h"
#include "rules/options.h"
#include "search/choose.h"
#include "search/count.h"
#include "search/exact.h"
#include "search/explain/print.h"
#include "search/score.h"

static const Engine *const engines[] = {&link4_engine, &croquet_engine};

static Move random_move(const History *history, Random *random)
{
    MoveList legal;
    history_legal(history, &legal);
    return legal.moves[random_below(random, legal.count)];
}

/* An unfinished position from anywhere in a random game. */
static History random_line(const Game *game, Options options, Random *random)
{
    History history = history_start(game, &options);
    while (!history_is_over(&history))
        history_play(&history, random_move(&history, random));
    history_rewind(&history, random_below(random, history.length));
    return history;
}

/* Minimax with no pruning and no ordering, for the player to move. */
static Score plain_minimax(const Engine *engine, History *line, int ply, int depth, uint64_t *nodes)
{
    ++*nodes;
    if (history_is_over(line))
        return history_outcome(line) == OUTCOME_DRAW ? 0 : ply - WIN_SCORE;
    if (ply == depth)
        return engine->evaluate(line) * (history_to_move(line) == 1 ? 1 : -1);
    Score best = -WIN_SCORE;
    Position position = line->position;
    MoveList legal;
    history_legal(line, &legal);
    for (int i = 0; i < legal.count; i++) {
        history_play(line, legal.moves[i]);
        Score score = -plain_minimax(engine, line, ply + 1, depth, nodes);
        history_undo(line, &position);
        best = score > best ? score : best;
    }
    return best;
}

static void check_against_plain_minimax(const Engine *engine, const History *history, int depth)
{
    uint64_t nodes = 0;
    Choice choice = choose_by_depth(engine, history, depth, NO_DEADLINE);
    History ahead = *history;
    assert_true(choice.score == plain_minimax(engine, &ahead, 0, depth, &nodes));

    /* Every move of the principal variation keeps that score. */
    for (int ply = 1; ply <= choice.line.length; ply++) {
        ahead = line_with(ahead, choice.line.moves[ply - 1]);
        assert_true(plain_minimax(engine, &ahead, ply, depth, &nodes) ==
                    (ply % 2 ? -choice.score : choice.score));
    }
    assert_true(choice.line.length == depth || history_is_over(&ahead));
}

TEST(alpha_beta_gives_the_value_of_plain_minimax)
{
    static const struct {
        const Engine *engine;
        Options options;
    } cases[] = {
        {&link4_engine, {{6, 6}}}, {&link4_engine, {{4, 4}}},  {&link4_engine, {{3, 9}}},
        {&link4_engine, {{8, 7}}}, {&croquet_engine, {{100}}}, {&croquet_engine, {{20}}},
    };
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int trial = 0; trial < 100; trial++) {
            History history = random_line(cases[i].engine->game, cases[i].options, &random);
            check_against_plain_minimax(cases[i].engine, &history, 1 + trial % 5);
        }
    }
}

TEST(ordering_keeps_every_legal_move)
{
    Random random = {2};
    for (int trial = 0; trial < 700; trial++) {
        History history = random_line(link4_engine.game, (Options){{3 + trial % 7, 6}}, &random);
        MoveList legal;
        history_legal(&history, &legal);
        MoveList ordered;
        link4_engine.ordered_moves(&history, &ordered);
        assert_int_equal(ordered.count, legal.count);
        for (int i = 0; i < legal.count; i++)
            assert_true(move_list_has(&ordered, legal.moves[i]));
    }
}

TEST(it_hurries_to_win_and_delays_a_loss)
{
    History winning = line_after(link4_engine.game, NULL, "3344");
    Choice choice = choose_by_depth(&link4_engine, &winning, 9, NO_DEADLINE);
    assert_string_equal(value_label(choice.value).text, "W3");
    assert_int_equal(choice.depth, 3);

    History losing = line_after(croquet_engine.game, "goal=20", "7");
    choice = choose_by_depth(&croquet_engine, &losing, 30, NO_DEADLINE);
    assert_string_equal(value_label(choice.value).text, "L10");
}

TEST(a_deadline_in_the_past_still_gives_a_legal_move)
{
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        History history = line_after(engines[i]->game, NULL, "3");
        MoveList legal;
        history_legal(&history, &legal);
        Choice choice = choose_by_depth(engines[i], &history, MAX_PLIES, 0);
        assert_true(choice.depth >= 1 && move_list_has(&legal, choice.line.moves[0]));

        void *solver = engines[i]->solver->create(&history.options, MIB);
        choice = choose_best(engines[i], solver, &history, 0);
        assert_true(move_list_has(&legal, choice.line.moves[0]));
        assert_int_equal(choice.value.kind, VALUE_UNKNOWN);
        engines[i]->solver->destroy(solver);
    }
}

/* Depth 0 plays at random. Returns the winner. */
static int play_out(const Engine *engine, History history, const int depths[2], Random *random)
{
    while (!history_is_over(&history)) {
        int depth = depths[history_to_move(&history) - 1];
        history_play(&history,
                     depth ? choose_by_depth(engine, &history, depth, NO_DEADLINE).line.moves[0]
                           : random_move(&history, random));
    }
    return history_outcome(&history);
}

/* Of 100, over 200 games: 100 random openings, each from both seats. */
static int percent_scored(const Engine *engine, int depth, int opposing_depth)
{
    Random random = {3};
    int half_points = 0;
    for (int round = 0; round < 100; round++) {
        History opening = line_after(engine->game, NULL, "");
        while (opening.length < 4)
            history_play(&opening, random_move(&opening, &random));
        for (int seat = 1; seat <= 2; seat++) {
            int depths[2] = {opposing_depth, opposing_depth};
            depths[seat - 1] = depth;
            int winner = play_out(engine, opening, depths, &random);
            half_points += winner == seat ? 2 : winner == OUTCOME_DRAW;
        }
    }
    print_message("%s: depth %d scores %.1f%% against depth %d\n", engine->game->name, depth,
                  half_points / 4.0, opposing_depth);
    return half_points / 4;
}

TEST(deeper_search_plays_better)
{
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        assert_in_range(percent_scored(engines[i], 4, 0), 95, 100);
        assert_in_range(percent_scored(engines[i], 6, 2), 65, 100);
    }
}

TEST(the_croquet_solver_agrees_with_minimax)
{
    Random random = {4};
    for (int goal = 20; goal <= 200; goal += 10) {
        Options options = {{goal}};
        void *solver = croquet_exact_solver.create(&options, 0);
        for (int checked = 0; checked < 15;) {
            History history = random_line(croquet_engine.game, options, &random);
            Choice choice = choose_by_depth(&croquet_engine, &history, 10, NO_DEADLINE);
            if (!choice.exact)
                continue;
            Value value = croquet_exact_solver.value(solver, &history, NO_DEADLINE);
            assert_true(value_to_score(value) == choice.score);
            checked++;
        }
        croquet_exact_solver.destroy(solver);
    }
}

/* Two positions that wrongly shared a place in the solver's memory would break this. */
TEST(a_croquet_value_is_the_best_of_its_moves)
{
    Random random = {5};
    Options options = {{60}};
    void *solver = croquet_exact_solver.create(&options, 0);
    for (int trial = 0; trial < 20000; trial++) {
        History history = random_line(croquet_engine.game, options, &random);
        MoveList legal;
        history_legal(&history, &legal);
        Value values[MAX_MOVES];
        exact_move_values(&croquet_engine, solver, &history, &legal, NO_DEADLINE, values);
        Value best = {VALUE_UNKNOWN, 0};
        for (int i = 0; i < legal.count; i++)
            best = value_compare(values[i], best) > 0 ? values[i] : best;
        Value value = croquet_exact_solver.value(solver, &history, NO_DEADLINE);
        assert_int_equal(value_compare(value, best), 0);
    }
    croquet_exact_solver.destroy(solver);
}

TEST(an_interrupted_croquet_solver_carries_on)
{
    Options options = {{40}};
    History start = history_start(croquet_engine.game, &options);
    void *solver = croquet_exact_solver.create(&options, 0);
    assert_int_equal(croquet_exact_solver.value(solver, &start, 0).kind, VALUE_UNKNOWN);
    Value value = {VALUE_UNKNOWN, 0};
    for (int calls = 0; value.kind == VALUE_UNKNOWN && calls < 10000; calls++)
        value = croquet_exact_solver.value(solver, &start, 0);
    assert_string_equal(value_label(value).text, "W25");
    croquet_exact_solver.destroy(solver);
}

static void check_best_is_perfect(const Engine *engine, Options options)
{
    Random random = {6};
    void *solver = engine->solver->create(&options, 4 * MIB);
    for (int trial = 0; trial < 40; trial++) {
        History history = random_line(engine->game, options, &random);
        Choice choice = choose_best(engine, solver, &history, NO_DEADLINE);
        Value truth = engine->solver->value(solver, &history, NO_DEADLINE);
        Value played =
            exact_move_value(engine, solver, &history, choice.line.moves[0], NO_DEADLINE);
        assert_true(choice.exact);
        assert_true(choice.score == value_to_score(truth));
        assert_int_equal(value_compare(played, truth), 0);
    }
    engine->solver->destroy(solver);
}

TEST(with_time_enough_best_is_perfect)
{
    check_best_is_perfect(&link4_engine, (Options){{5, 5}});
    check_best_is_perfect(&croquet_engine, (Options){{100}});
}

/* Whatever a node claims (=, <= or >=) must hold of its value by plain minimax. */
static void check_claims(const Engine *engine, const Tree *tree, const TreeNode *node, History line)
{
    uint64_t nodes = 0;
    Score truth = plain_minimax(engine, &line, node->ply, tree->depth, &nodes);
    truth = tree_is_max(tree, node) ? truth : -truth;
    char relation = score_relation(node)[0];
    assert_true(relation == '<'   ? truth <= node->score
                : relation == '>' ? truth >= node->score
                                  : truth == node->score);
    if (node->ply == 0)
        assert_int_equal(tree->unpruned_nodes, nodes);
    for (int i = 0; i < tree_child_count(tree, node); i++) {
        const TreeNode *child = tree_child(tree, node, i);
        check_claims(engine, tree, child, line_with(line, child->move));
    }
}

TEST(an_explained_tree_tells_the_truth)
{
    Random random = {7};
    for (int trial = 0; trial < 60; trial++) {
        const Engine *engine = engines[trial % 2];
        int depth = 1 + trial % 5;
        History history = random_line(engine->game, options_preset(engine->game), &random);
        Tree tree = tree_search(engine, &history, depth);
        Choice played = choose_by_depth(engine, &history, depth, NO_DEADLINE);
        assert_int_equal(tree.result.line.moves[0], played.line.moves[0]);
        assert_true(tree.result.score == played.score);
        assert_in_range(tree.nodes.count, 2, MOST_NODES_SHOWN);
        check_claims(engine, &tree, tree_root(&tree), history);
        tree_free(&tree);
    }
}

TEST(counting_gives_up_at_its_limit)
{
    History history = line_after(link4_engine.game, NULL, "");
    LineCounter counter = line_counter_start(&history, 20);
    assert_int_equal(line_counter_next(&counter), 6);
    assert_int_equal(line_counter_next(&counter), 36);
    assert_int_equal(line_counter_next(&counter), UNCOUNTED);
    line_counter_free(&counter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alpha_beta_gives_the_value_of_plain_minimax),
        cmocka_unit_test(ordering_keeps_every_legal_move),
        cmocka_unit_test(it_hurries_to_win_and_delays_a_loss),
        cmocka_unit_test(a_deadline_in_the_past_still_gives_a_legal_move),
        cmocka_unit_test(deeper_search_plays_better),
        cmocka_unit_test(the_croquet_solver_agrees_with_minimax),
        cmocka_unit_test(a_croquet_value_is_the_best_of_its_moves),
        cmocka_unit_test(an_interrupted_croquet_solver_carries_on),
        cmocka_unit_test(with_time_enough_best_is_perfect),
        cmocka_unit_test(an_explained_tree_tells_the_truth),
        cmocka_unit_test(counting_gives_up_at_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
