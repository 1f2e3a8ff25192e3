/* The solver against plain minimax, which knows nothing but the rules. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/memory.h"
#include "base/random.h"
#include "link4/solver/solver.h"
#include "os/now.h"
#include "rules/history.h"
#include "rules/link4.h"

enum { MEGABYTE = 1 << 20, MEMO_SLOTS = 1 << 16 };

static Value minimax(const Position *position);

static Position after(Position position, Move move)
{
    link4_game.play(&position, move);
    return position;
}

static bool is_over(const Position *position)
{
    return link4_of(position).outcome != OUTCOME_OPEN;
}

static void list_legal(const Position *position, MoveList *legal)
{
    static History line = {.game = &link4_game};
    line.position = *position;
    history_legal(&line, legal);
}

static Value minimax_of_move(const Position *position, Move move)
{
    Position next = after(*position, move);
    if (!is_over(&next))
        return value_before_move(minimax(&next), false);
    return link4_of(&next).outcome == OUTCOME_DRAW ? (Value){VALUE_DRAW, 0} : (Value){VALUE_WIN, 1};
}

static Value minimax(const Position *position)
{
    static struct {
        Position position;
        Value value;
    } memo[MEMO_SLOTS];
    size_t slot = scramble(scramble(position->words[0]) + position->words[1]) % MEMO_SLOTS;
    if (memcmp(&memo[slot].position, position, sizeof *position) == 0)
        return memo[slot].value;
    Value best = {VALUE_UNKNOWN, 0};
    MoveList legal;
    list_legal(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        Value value = minimax_of_move(position, legal.moves[i]);
        best = value_compare(value, best) > 0 ? value : best;
    }
    memo[slot].position = *position;
    return memo[slot].value = best;
}

static Position position_after(int width, int height, const char *moves)
{
    History history = history_start(&link4_game, &(Options){{width, height}});
    Error error = {0};
    assert_true(history_parse(&history, moves, &error));
    return history.position;
}

static Move random_move(const Position *position, Random *random)
{
    MoveList legal;
    list_legal(position, &legal);
    return legal.moves[random_below(random, legal.count)];
}

static bool can_end_now(const Position *position)
{
    MoveList legal;
    list_legal(position, &legal);
    for (int i = 0; i < legal.count; i++) {
        Position next = after(*position, legal.moves[i]);
        if (is_over(&next))
            return true;
    }
    return false;
}

/* Random play that avoids handing over a win, since such positions would test little. */
static Position random_position(int width, int height, int empty, Random *random)
{
    Position start = position_after(width, height, "");
    Position position = start;
    for (int refused = 0; link4_of(&position).plies < width * height - empty;) {
        Position next = after(position, random_move(&position, random));
        if (!can_end_now(&next)) {
            position = next;
            refused = 0;
        } else if (++refused > 2 * width) {
            position = start;
        }
    }
    return position;
}

static void assert_same_value(Value actual, Value expected)
{
    assert_string_equal(value_label(actual).text, value_label(expected).text);
}

static void assert_solves(Solver *solver, const Position *position)
{
    assert_same_value(solver_value(solver, position, SOLVER_NO_DEADLINE), minimax(position));
}

/* The choice is a best move, the fallback if that is one, and its line is best play. */
static void assert_chooses_well(Solver *solver, Position position, Move fallback)
{
    SolverChoice choice = solver_choose(solver, &position, fallback, SOLVER_NO_DEADLINE);
    assert_true(choice.exact);
    assert_same_value(choice.value, minimax(&position));
    if (value_compare(minimax_of_move(&position, fallback), choice.value) == 0)
        assert_int_equal(choice.move, fallback);
    assert_int_equal(choice.line[0], choice.move);
    assert_int_equal(choice.line_length, choice.depth);
    for (int i = 0; i < choice.line_length; i++) {
        assert_same_value(minimax_of_move(&position, choice.line[i]), minimax(&position));
        position = after(position, choice.line[i]);
    }
    assert_true(is_over(&position));
}

static void check_endgames(int width, int height, size_t table_bytes, int games, Random *random)
{
    Solver *solver = solver_create(width, height, table_bytes);
    for (int game = 0; game < games; game++) {
        Position position =
            random_position(width, height, (width > 6 ? 11 : 12) + game % 2, random);
        for (; !is_over(&position); position = after(position, random_move(&position, random))) {
            if (game % 3 == 0)
                assert_chooses_well(solver, position, random_move(&position, random));
            assert_solves(solver, &position);
        }
    }
    solver_destroy(solver);
}

static void agrees_with_minimax_on_every_board_size(void **state)
{
    (void)state;
    Random random = {1};
    for (int width = 3; width <= 9; width++)
        for (int height = 3; height <= 9 && width * (height + 1) <= 64; height++)
            check_endgames(width, height, MEGABYTE, 24, &random);
}

static void agrees_with_minimax_at_any_table_size(void **state)
{
    (void)state;
    const size_t sizes[] = {0, 1, 100, 5000, 100000, (size_t)64 << 30, SIZE_MAX};
    Random random = {2};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        check_endgames(6, 6, sizes[i], 12, &random);
}

static void finds_the_published_values_of_empty_boards(void **state)
{
    (void)state;
    const struct {
        int width, height;
        size_t table_bytes;
        const char *value;
    } boards[] = {
        {4, 4, 1000, "D"},
        {6, 4, 77777, "L24"},
        {5, 5, 3 * (size_t)MEGABYTE, "D"},
        {4, 8, MEGABYTE + 1, "D"},
        {6, 5, 64 * (size_t)MEGABYTE, "D"},
        {6, 6, 50000000, "L36"},
    };
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        Solver *solver = solver_create(boards[i].width, boards[i].height, boards[i].table_bytes);
        Position start = position_after(boards[i].width, boards[i].height, "");
        Value value = solver_value(solver, &start, SOLVER_NO_DEADLINE);
        assert_string_equal(value_label(value).text, boards[i].value);
        solver_destroy(solver);
    }
}

static void gives_up_at_the_deadline_and_plays_the_fallback(void **state)
{
    (void)state;
    Solver *solver = solver_create(9, 6, MEGABYTE);
    Position start = position_after(9, 6, "");
    for (Move fallback = 1; fallback <= 9; fallback++) {
        Nanos allowed = (fallback - 1) * SECOND / 2000;
        assert_int_equal(solver_value(solver, &start, monotonic_now() + allowed).kind,
                         VALUE_UNKNOWN);
        SolverChoice choice = solver_choose(solver, &start, fallback, monotonic_now() + allowed);
        assert_int_equal(choice.move, fallback);
        assert_int_equal(choice.value.kind, VALUE_UNKNOWN);
        assert_false(choice.exact);
    }
    solver_destroy(solver);
}

static void wins_or_blocks_even_with_no_time(void **state)
{
    (void)state;
    Solver *solver = solver_create(9, 6, MEGABYTE);
    Position must_block = position_after(9, 6, "12121");
    Position can_win = position_after(9, 6, "121212");
    assert_int_equal(solver_choose(solver, &must_block, 5, 0).move, 1);
    SolverChoice choice = solver_choose(solver, &can_win, 2, 0);
    assert_int_equal(choice.move, 1);
    assert_same_value(choice.value, (Value){VALUE_WIN, 1});
    solver_destroy(solver);
}

/* However far a search gets, its promise holds and it leaves nothing false in the table. */
static void keeps_its_promises_when_cut_short(void **state)
{
    (void)state;
    Random random = {3};
    Solver *hurried = solver_create(6, 6, MEGABYTE);
    Solver *patient = solver_create(6, 6, MEGABYTE);
    for (int round = 0; round < 60; round++) {
        Position position = random_position(6, 6, 24, &random);
        Nanos deadline = monotonic_now() + round * SECOND / 100000;
        SolverChoice choice =
            solver_choose(hurried, &position, random_move(&position, &random), deadline);
        Position next = after(position, choice.move);
        Value played = value_before_move(solver_value(patient, &next, SOLVER_NO_DEADLINE), false);
        Value best = solver_value(patient, &position, SOLVER_NO_DEADLINE);
        assert_true(value_compare(played, choice.value) >= 0);
        if (choice.value.kind != VALUE_UNKNOWN)
            assert_int_equal(choice.value.kind, best.kind);
        else if (played.kind == VALUE_LOSS)
            assert_true(played.plies > choice.depth);
        assert_same_value(solver_value(hurried, &position, SOLVER_NO_DEADLINE), best);
    }
    solver_destroy(hurried);
    solver_destroy(patient);
}

static void remembers_from_one_call_to_the_next(void **state)
{
    (void)state;
    Solver *solver = solver_create(6, 4, MEGABYTE);
    Position start = position_after(6, 4, "");
    solver_value(solver, &start, SOLVER_NO_DEADLINE);
    uint64_t nodes = solver_nodes(solver);
    assert_true(nodes > 0);
    assert_same_value(solver_value(solver, &start, SOLVER_NO_DEADLINE), (Value){VALUE_LOSS, 24});
    assert_int_equal(solver_nodes(solver), nodes);
    solver_destroy(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_minimax_on_every_board_size),
        cmocka_unit_test(agrees_with_minimax_at_any_table_size),
        cmocka_unit_test(finds_the_published_values_of_empty_boards),
        cmocka_unit_test(gives_up_at_the_deadline_and_plays_the_fallback),
        cmocka_unit_test(wins_or_blocks_even_with_no_time),
        cmocka_unit_test(keeps_its_promises_when_cut_short),
        cmocka_unit_test(remembers_from_one_call_to_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
