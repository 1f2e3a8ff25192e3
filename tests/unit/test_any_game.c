/* Named moves, and a player who moves twice running. */
#include "support/counters.h"
#include "support/testing.h"

#include <stdlib.h>

#include "analysis/analysis.h"
#include "protocol/messages.h"
#include "protocol/reply.h"
#include "search/choose.h"
#include "search/exact.h"

static void assert_same_value(Value actual, Value expected)
{
    assert_string_equal(value_label(actual).text, value_label(expected).text);
}

TEST(a_typed_line_reads_back)
{
    History history = line_after(&counters_game, "pile=14", " TWO,10\tone ");
    Text written = {0};
    history_write(&history, &written);
    assert_string_equal(written.data, "two 10 one");
    text_free(&written);

    Error error;
    assert_false(history_parse(&history, "two", &error));
    assert_string_equal(error.message, "ply 4: you cannot take two of 1");
    assert_false(history_parse(&history, "o/ne", &error));
    assert_contains(error.message, "'o/ne' is not a move");
    assert_false(history_parse(&history, "one one", &error));
    assert_contains(error.message, "ply 5: the game is already over");
}

TEST(a_turn_keeps_the_type_of_each_move)
{
    History history = line_after(&counters_game, "pile=14", "two");
    MoveList legal = legal_of(&history);
    Text turn = {0};
    message_turn(&turn, &history, &legal, (TurnTime){.limit = SECOND});
    assert_contains(turn.data, "\"player\":1,\"ply\":2");
    assert_contains(turn.data, "\"legal\":[\"one\",\"two\",10],\"history\":[\"two\"]");
    text_free(&turn);
}

static Move move_in(const char *line)
{
    History history = line_after(&counters_game, NULL, "");
    MoveList legal = legal_of(&history);
    Reply reply = {0};
    assert_true(
        reply_read_move(line, strlen(line), &(MoveRequest){&counters_game, 1, &legal}, &reply));
    Move move = reply.move;
    reply_free(&reply);
    return move;
}

TEST(a_reply_names_a_legal_move_exactly)
{
    assert_int_equal(move_in("{\"move\":\"two\"}"), move_named("two"));
    assert_int_equal(move_in("{\"move\":10}"), 10);
    assert_int_equal(move_in("{\"move\":\"10\"}"), 10);
    assert_int_equal(move_in("{\"move\":\"Two\"}"), NOT_A_MOVE);
    assert_int_equal(move_in("{\"move\":\"two\\u0000\"}"), NOT_A_MOVE);
    assert_int_equal(move_in("{\"move\":65536}"), NOT_A_MOVE); /* how the first name is kept */
}

TEST(a_value_changes_sides_only_with_the_turn)
{
    assert_same_value(value_before_move((Value){VALUE_WIN, 2}, true), (Value){VALUE_WIN, 3});
    assert_same_value(value_before_move((Value){VALUE_LOSS, 2}, true), (Value){VALUE_LOSS, 3});
    assert_same_value(value_before_move((Value){VALUE_LOSS, 2}, false), (Value){VALUE_WIN, 3});
    assert_same_value(value_before_move((Value){VALUE_DRAW, 0}, false), (Value){VALUE_DRAW, 0});
}

/* For one player throughout, so that it owes nothing to value_before_move. */
static Value brute_force(const History *history, int player)
{
    if (history_is_over(history))
        return value_of_outcome(history_outcome(history), player);
    int sign = history_to_move(history) == player ? 1 : -1;
    MoveList legal = legal_of(history);
    Value best = {VALUE_UNKNOWN, 0};
    for (int i = 0; i < legal.count; i++) {
        History next = line_with(*history, legal.moves[i]);
        Value value = brute_force(&next, player);
        if (i == 0 || sign * value_compare(value, best) > 0)
            best = value;
    }
    best.plies += best.kind != VALUE_DRAW;
    return best;
}

static Value brute_force_move(const History *history, Move move)
{
    History next = line_with(*history, move);
    Value value = brute_force(&next, history_to_move(history));
    value.plies += value.kind != VALUE_DRAW;
    return value;
}

static Score guess_nothing(const History *history)
{
    (void)history;
    return 0;
}

static const Engine engine = {
    .game = &counters_game, .evaluate = guess_nothing, .ordered_moves = history_legal};

TEST(a_search_with_no_solver_proves_the_true_values)
{
    bool is_seen[VALUE_WIN + 1] = {0};
    for (int pile = 1; pile <= 14; pile++) {
        History start = history_start(&counters_game, &(Options){{pile}});
        MoveList legal = legal_of(&start);
        Value values[3];
        exact_move_values(&engine, NULL, &start, &legal, NO_DEADLINE, values);
        for (int i = 0; i < legal.count; i++) {
            assert_same_value(values[i], brute_force_move(&start, legal.moves[i]));
            is_seen[values[i].kind] = true;
        }
        Value truth = brute_force(&start, 1);
        assert_same_value(exact_value(&engine, NULL, &start, NO_DEADLINE), truth);
        Choice choice = choose_best(&engine, NULL, &start, NO_DEADLINE);
        assert_same_value(brute_force_move(&start, choice.line.moves[0]), truth);
    }
    assert_true(is_seen[VALUE_LOSS] && is_seen[VALUE_DRAW] && is_seen[VALUE_WIN]);
}

static Solutions solutions_of(const History *history)
{
    Solutions solutions = {0};
    PositionKey *keys = position_keys(history);
    for (History line = *history; line.length > 0;) {
        history_rewind(&line, line.length - 1);
        Proof proof = exact_proof(&engine, NULL, &line, NO_DEADLINE);
        Solution solution = {.value = proof.value};
        memcpy(solution.move, move_label(proof.move).text, LONGEST_MOVE_NAME);
        solutions_add(&solutions, keys[line.length], &solution);
    }
    if (!history_is_over(history))
        solutions_add(&solutions, keys[history->length],
                      &(Solution){.value = brute_force(history, history_to_move(history))});
    free(keys);
    return solutions;
}

TEST(an_analysis_gives_each_value_for_the_player_who_moved)
{
    History history = line_after(&counters_game, NULL, "two one two one two two one");
    Solutions solutions = solutions_of(&history);
    Analysis analysis = analysis_make(&history, &solutions);
    for (int ply = history.length; ply >= 1; ply--) {
        const MoveValue *found = &analysis.moves[ply - 1];
        history_rewind(&history, ply - 1);
        assert_int_equal(found->player, "1122112"[ply - 1] - '0');
        assert_same_value(found->played, brute_force_move(&history, found->move));
        assert_same_value(found->best, brute_force(&history, found->player));
        assert_same_value(found->best, brute_force_move(&history, found->best_move));
    }
    solutions_free(&solutions);
    analysis_free(&analysis);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_typed_line_reads_back),
        cmocka_unit_test(a_turn_keeps_the_type_of_each_move),
        cmocka_unit_test(a_reply_names_a_legal_move_exactly),
        cmocka_unit_test(a_value_changes_sides_only_with_the_turn),
        cmocka_unit_test(a_search_with_no_solver_proves_the_true_values),
        cmocka_unit_test(an_analysis_gives_each_value_for_the_player_who_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
