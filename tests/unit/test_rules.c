#include "support/testing.h"

#include "base/index.h"
#include "base/json_read.h"
#include "base/memory.h"
#include "base/random.h"
#include "rules/croquet.h"
#include "rules/link4.h"
#include "rules/options.h"
#include "rules/rule_text.h"
#include "rules/value.h"

static void count_lines(History *line, int depth, int64_t counts[])
{
    Position position = line->position;
    MoveList legal;
    history_legal(line, &legal);
    counts[0] += legal.count;
    for (int i = 0; depth > 1 && i < legal.count; i++) {
        history_play(line, legal.moves[i]);
        count_lines(line, depth - 1, counts + 1);
        history_undo(line, &position);
    }
}

TEST(lines_of_play_match_the_known_counts)
{
    const int64_t link4[] = {6, 36, 216, 1296, 7776, 46656, 279930, 1648950};
    const int64_t croquet[] = {8, 48, 210, 960, 2732, 7881, 22415, 62664, 193104, 592199};
    int64_t counts[2][10] = {0};
    History starts[] = {line_after(&link4_game, NULL, ""), line_after(&croquet_game, NULL, "")};
    count_lines(&starts[0], 8, counts[0]);
    count_lines(&starts[1], 10, counts[1]);
    assert_memory_equal(counts[0], link4, sizeof link4);
    assert_memory_equal(counts[1], croquet, sizeof croquet);
}

typedef struct {
    uint64_t nodes;
    int longest;
} Tree;

typedef struct {
    Index places;
    LIST_OF(Tree) trees;
} Forest;

static Tree measure(History *line, Forest *seen)
{
    Position position = line->position;
    uint64_t key = hash_bytes(0, &position, sizeof position);
    size_t place = 0;
    if (seen->trees.items && index_find(&seen->places, key, &place))
        return seen->trees.items[place];
    Tree tree = {1, 0};
    MoveList legal;
    history_legal(line, &legal);
    for (int i = 0; i < legal.count; i++) {
        history_play(line, legal.moves[i]);
        Tree below = measure(line, seen);
        history_undo(line, &position);
        tree.nodes += below.nodes;
        tree.longest = below.longest >= tree.longest ? below.longest + 1 : tree.longest;
    }
    index_set(&seen->places, key, seen->trees.count);
    LIST_ADD(&seen->trees, tree);
    return tree;
}

static Tree whole_tree(const Game *game, Options options, size_t *states)
{
    Forest seen = {0};
    History start = history_start(game, &options);
    Tree tree = measure(&start, &seen);
    *states = seen.trees.count;
    index_free(&seen.places);
    free(seen.trees.items);
    assert_in_range(tree.longest, 1, game->longest_game(&options));
    return tree;
}

TEST(whole_trees_have_the_known_sizes)
{
    size_t states = 0;
    assert_int_equal(whole_tree(&link4_game, (Options){{3, 3}}, &states).nodes, 5248);
    assert_int_equal(whole_tree(&link4_game, (Options){{4, 4}}, &states).nodes, 131060741);
    assert_in_range(whole_tree(&croquet_game, (Options){{200}}, &states).longest, 1, MAX_PLIES - 1);
}

/* A state here is what decides the rest of the game: the bars follow from it. */
static void collect_states(History *line, Index *positions, Index *states)
{
    Position position = line->position;
    Croquet lawn = croquet_of(&position);
    uint64_t key = hash_bytes(0, &lawn, sizeof lawn);
    if (index_find(positions, key, NULL))
        return;
    index_set(positions, key, 0);
    lawn.barred = 0;
    index_set(states, hash_bytes(0, &lawn, sizeof lawn), 0);
    MoveList legal;
    history_legal(line, &legal);
    for (int i = 0; i < legal.count; i++) {
        history_play(line, legal.moves[i]);
        collect_states(line, positions, states);
        history_undo(line, &position);
    }
}

TEST(croquet_has_the_known_number_of_states)
{
    Index positions = {0};
    Index states = {0};
    History start = line_after(&croquet_game, NULL, "");
    collect_states(&start, &positions, &states);
    assert_int_equal(states.count, 446630);
    index_free(&positions);
    index_free(&states);
}

static void assert_state_has(History history, const char *part)
{
    Text json = {0};
    history.game->write_state(&history, &json);
    assert_contains(text_string(&json), part);
    text_free(&json);
}

TEST(states_are_written_as_documented)
{
    assert_state_has(line_after(&link4_game, NULL, "443"),
                     "{\"board\":[\"......\",\"......\",\"......\",\"......\",\"...2..\",\"..11.."
                     "\"],\"to_move\":2}");
    assert_state_has(line_after(&link4_game, NULL, "1212121"), "\"to_move\":2");
    assert_state_has(
        line_after(&croquet_game, NULL, "31717136"),
        "{\"position\":[20,9],\"exit\":[3,0],\"last_step\":[3,6],\"barred\":[3,6],\"to_move\":1}");
    assert_state_has(line_after(&croquet_game, "goal=20", "628"), "\"barred\":[1,8]");
    assert_state_has(line_after(&croquet_game, "goal=20", "62821"), "\"barred\":[]");
    assert_state_has(line_after(&croquet_game, NULL, "23810"), "\"barred\":[1]");
}

static void assert_refused(History history, const char *moves, const char *why)
{
    Error error;
    assert_false(history_parse(&history, moves, &error));
    assert_contains(error.message, why);
}

TEST(an_illegal_move_is_explained_by_its_rule)
{
    assert_refused(line_after(&link4_game, NULL, "111111"), "1", "ply 7: column 1 is full");
    assert_refused(line_after(&link4_game, NULL, ""), "0", "numbered 1 to 6");
    assert_refused(line_after(&link4_game, NULL, "1212121"), "3", "already over");
    assert_refused(line_after(&link4_game, NULL, ""), "3x", "'x' is not a move");
    assert_refused(line_after(&croquet_game, NULL, "3"), "6",
                   "6 is barred: your opponent just played 3, which bars 3 and 9 - 3 = 6");
    assert_refused(line_after(&croquet_game, NULL, "71"), "4", "misses the hoop at 10");
    assert_refused(line_after(&croquet_game, NULL, "7131"), "4", "must leave by it");
    assert_refused(line_after(&croquet_game, NULL, ""), "0", "only when you have no legal step");
    assert_refused(line_after(&croquet_game, "goal=20", "6282"), "8", "past the goal");
    assert_int_equal(line_after(&link4_game, NULL, " 3, 3 4,1\r\n").length, 4);
}

TEST(options_are_checked)
{
    Error error;
    Options options = options_preset(&link4_game);
    assert_false(options_assign(&link4_game, &options, "width=10", &error));
    assert_false(options_assign(&link4_game, &options, "goal=20", &error));
    assert_contains(error.message, "width=6 height=6");
    assert_true(options_check(&link4_game, &(Options){{8, 7}}, &error));
    assert_false(options_check(&link4_game, &(Options){{8, 8}}, &error));
    assert_false(options_check(&croquet_game, &(Options){{25}}, &error));
}

/* Slow and plain, to check the bitboard against. */
static bool has_four(const Link4 *board, int player)
{
    const int steps[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    for (int cell = 0; cell < board->width * board->height * 4; cell++) {
        const int *step = steps[cell % 4];
        int length = 0;
        for (int column = cell / 4 % board->width, row = cell / 4 / board->width;
             column < board->width && row >= 0 && row < board->height &&
             (board->pieces[player - 1] & link4_cell(board, column, row));
             column += step[0], row += step[1])
            length++;
        if (length >= 4)
            return true;
    }
    return false;
}

static void check_position(const History *history)
{
    const Game *game = history->game;
    MoveList legal = legal_of(history);
    assert_int_equal(legal.count == 0, history_is_over(history));
    assert_int_equal(history_to_move(history), history->length % 2 + 1);
    assert_in_range(history->length, 0, game->longest_game(&history->options));
    for (int i = 0; i < legal.count; i++)
        assert_in_range(legal.moves[i], i ? legal.moves[i - 1] + 1 : 0, 9);

    Text text = {0};
    game->write_state(history, &text);
    cJSON *json = json_parse(text.data, text.length);
    assert_non_null(json_get(json, "to_move"));
    assert_null(strchr(text.data, ' '));
    cJSON_Delete(json);
    game->draw(history, &text);
    assert_true(string_ends_with(text.data, "\n"));
    text_free(&text);

    Link4 board = link4_of(&history->position);
    for (int player = 1; game == &link4_game && player <= 2; player++)
        assert_int_equal(has_four(&board, player), board.outcome == player);
}

static Options random_options(const Game *game, Random *random)
{
    Options options = {0};
    Error error;
    do {
        for (int i = 0; i < game->option_count; i++)
            options.values[i] =
                game->options[i].least +
                random_below(random, game->options[i].most - game->options[i].least + 1);
    } while (!options_check(game, &options, &error));
    return options;
}

TEST(every_game_survives_random_playouts)
{
    Random random = {1};
    for (const Game *const *game = compiled_games; *game; game++) {
        for (int playout = 0; playout < 300; playout++) {
            Options options = random_options(*game, &random);
            History history = history_start(*game, &options);
            for (check_position(&history); !history_is_over(&history); check_position(&history)) {
                MoveList legal = legal_of(&history);
                Move move = random_below(&random, 12) - 1;
                Error error;
                assert_int_equal(history_try(&history, move_label(move).text, &error),
                                 move_list_has(&legal, move));
            }
            Position end = history.position;
            history_rewind(&history, history.length);
            assert_memory_equal(&end, &history.position, sizeof end);
        }
    }
}

/* Adds the legal moves of each rule's example, or "-" where it has none. */
static char *example_moves(History start)
{
    Text out = {0};
    for (const Rule *rule = start.game->rules; rule->heading; rule++) {
        History example;
        if (rule_example(rule, start.game, &start.options, &example)) {
            MoveList legal = legal_of(&example);
            for (int i = 0; i < legal.count; i++)
                move_write(legal.moves[i], &out);
        } else {
            text_add_char(&out, '-');
        }
        text_add_char(&out, ';');
    }
    return text_take(&out);
}

TEST(the_rules_in_words_follow_the_options)
{
    const char *const goals[] = {"goal=20", "goal=30", "goal=200"};
    for (size_t i = 0; i < COUNT_OF(goals); i++)
        assert_owned_equal(example_moves(line_after(&croquet_game, goals[i], "")),
                           "12345678;134568;1236;3;123456;0;126;");
    assert_owned_equal(example_moves(line_after(&link4_game, "width=4", "")), "1234;;");
    History low = line_after(&link4_game, "height=3", "");
    assert_owned_equal(example_moves(low), "123456;-;");
    Text text = {0};
    rule_write(link4_game.rules, &link4_game, &low.options, &text);
    assert_contains(text_string(&text), "6 columns wide and 3 rows high");
    text_free(&text);
}

TEST(a_lawn_is_sent_with_its_legal_steps_and_the_reason_for_its_bars)
{
    const char *const cases[][2] = {
        {"", "[1,2,3,4,5,6,7,8],\"bars\":\"\"}"},
        {"2", "[1,3,4,5,6,8],\"bars\":\"The last step, 2, bars 2 and 9 - 2 = 7.\"}"},
        {"743", "A step into a hoop bars nothing."},
        {"74330", "A pass in a hoop bars the step before it, 3."},
        {"62821", "A step on the home stretch bars nothing"},
        {"861211021782", "\"legal\":[],\"bars\":\"\"}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        History line = line_after(&croquet_game, "goal=20", cases[i][0]);
        Text json = {0};
        croquet_game.write_board_state(&line, &json);
        assert_contains(text_string(&json), cases[i][1]);
        text_free(&json);
    }
}

TEST(values_order_from_a_quick_loss_to_a_quick_win)
{
    const char *const ascending[] = {"?", "L2", "L12", "D", "W7", "W1"};
    Value previous = {0};
    for (size_t i = 0; i < COUNT_OF(ascending); i++) {
        Value value;
        assert_true(value_parse(ascending[i], &value));
        assert_string_equal(value_label(value).text, ascending[i]);
        assert_true(i == 0 || value_compare(value, previous) > 0);
        previous = value;
    }
    assert_string_equal(value_label(value_before_move(previous, false)).text, "L2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_of_play_match_the_known_counts),
        cmocka_unit_test(whole_trees_have_the_known_sizes),
        cmocka_unit_test(croquet_has_the_known_number_of_states),
        cmocka_unit_test(states_are_written_as_documented),
        cmocka_unit_test(an_illegal_move_is_explained_by_its_rule),
        cmocka_unit_test(options_are_checked),
        cmocka_unit_test(every_game_survives_random_playouts),
        cmocka_unit_test(the_rules_in_words_follow_the_options),
        cmocka_unit_test(a_lawn_is_sent_with_its_legal_steps_and_the_reason_for_its_bars),
        cmocka_unit_test(values_order_from_a_quick_loss_to_a_quick_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
