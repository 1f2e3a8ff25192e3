#include "base/json_write.h"
#include "rules/coordinates.h"
#include "rules/picture.h"
#include "support/testing.h"

/* Players fill the squares of a small board in any order. Each test names the squares its own way.
 */

enum { ROWS = 3, COLUMNS = 4, CELLS = ROWS * COLUMNS };

typedef struct {
    /* = is the row, | the column, a or A its letter, # the index, and ? a scrambled one. */
    const char *format;
    int first; /* the number of the first row, column and cell */
    bool counts_up, is_number, is_indented;
} SquareNames;

static SquareNames names;
static const char *fixed_picture;

static Move move_at(int cell)
{
    int row = names.counts_up ? ROWS - 1 - cell / COLUMNS : cell / COLUMNS;
    int column = cell % COLUMNS;
    Text name = {0};
    for (const char *sign = names.format; *sign; sign++) {
        if (*sign == '#')
            text_add_int(&name, names.first + row * COLUMNS + column);
        else if (*sign == '=' || *sign == '|')
            text_add_int(&name, names.first + (*sign == '=' ? row : column));
        else if (*sign == 'a' || *sign == 'A')
            text_add_char(&name, (char)(*sign + column));
        else if (*sign == '?')
            text_add_int(&name, cell * 5 % CELLS);
        else
            text_add_char(&name, *sign);
    }
    Move move = names.is_number ? (Move)strtol(text_string(&name), NULL, 10)
                                : move_named(text_string(&name));
    text_free(&name);
    return move;
}

/* A name that several squares share fills the lowest that is free. */
static void fill_board(const History *history, char board[CELLS])
{
    memset(board, '.', CELLS);
    for (int ply = 0; ply < history->length; ply++) {
        int cell = CELLS - 1;
        while (board[cell] != '.' || move_at(cell) != history->moves[ply])
            cell--;
        board[cell] = (char)('1' + ply % 2);
    }
}

static void legal_moves(const History *history, MoveList *legal)
{
    char board[CELLS];
    fill_board(history, board);
    legal->count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        if (board[cell] == '.' && !move_list_has(legal, move_at(cell)))
            legal->moves[legal->count++] = move_at(cell);
}

static void write_picture(const History *history, Text *out)
{
    if (fixed_picture) {
        text_add(out, fixed_picture);
        return;
    }
    char board[CELLS];
    fill_board(history, board);
    json_open_array(out, NULL);
    for (int row = 0; row < ROWS; row++) {
        char *line = string_format("%*s%.*s", names.is_indented ? row : 0, "", COLUMNS,
                                   board + (size_t)row * COLUMNS);
        json_string(out, NULL, line);
        free(line);
    }
    json_close_array(out);
}

static void write_state(const History *history, Text *out)
{
    text_format(out, "{\"filled\":%d,\"note\":\"\xC2\x9B\"}", history->length);
}

static int to_move(const History *history)
{
    return 1 + history->length % 2;
}

static const Game filling_game = {.to_move = to_move,
                                  .legal_moves = legal_moves,
                                  .write_picture = write_picture,
                                  .write_state = write_state};

/* New options, so that the trial is made again. */
static History start(SquareNames square_names, const char *picture)
{
    static Options options;
    options.values[0]++;
    names = square_names;
    fixed_picture = picture;
    return history_start(&filling_game, &options);
}

static void assert_drawn(const History *history, const char *expected)
{
    Text text = {0};
    picture_draw(history, &text);
    assert_owned_equal(text_take(&text), expected);
}

static void assert_labels(const History *history, const char *columns, const char *rows)
{
    Text json = {0};
    Text expected = {0};
    coordinates_write_labels(&json, NULL, history);
    text_format(&expected, "[{'columns':[%s],'rows':[%s]},{'columns':[%s],'rows':[%s]}]", columns,
                rows, columns, rows);
    for (char *quote = expected.data; (quote = strchr(quote, '\''));)
        *quote = '"';
    assert_owned_equal(text_take(&json), expected.data);
    text_free(&expected);
}

static void assert_squares(const History *history, const char *expected)
{
    Text json = {0};
    coordinates_write_squares(&json, NULL, history);
    assert_owned_equal(text_take(&json), expected);
}

TEST(each_way_to_name_a_square_is_found)
{
    static const struct {
        SquareNames names;
        const char *columns, *rows;
    } cases[] = {
        {{"a=", .first = 1}, "'a','b','c','d'", "'1','2','3'"},
        {{"a=", .first = 1, .counts_up = true}, "'a','b','c','d'", "'3','2','1'"},
        {{"=A", .first = 0}, "'A','B','C','D'", "'0','1','2'"},
        {{"Nxa=+", .first = 1}, "'a','b','c','d'", "'1','2','3'"},
        {{"=.|", .first = 0}, "'0','1','2','3'", "'0','1','2'"},
        {{"|:=", .first = 1, .counts_up = true}, "'1','2','3','4'", "'3','2','1'"},
        {{"r=c|", .first = 1}, "'1','2','3','4'", "'1','2','3'"},
        {{"=|", .is_number = true}, "'0','1','2','3'", "'0','1','2'"},
        {{"#", .is_number = true}, "'+0','+1','+2','+3'", "'0','4','8'"},
        {{"#", .first = 1, .counts_up = true}, "'+0','+1','+2','+3'", "'9','5','1'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        History history = start(cases[i].names, NULL);
        assert_labels(&history, cases[i].columns, cases[i].rows);
        assert_squares(&history, "[[[0,0]],[[0,1]],[[0,2]],[[0,3]],[[1,0]],[[1,1]],[[1,2]],[[1,3]],"
                                 "[[2,0]],[[2,1]],[[2,2]],[[2,3]]]");
    }
}

TEST(a_move_may_name_two_squares_or_none)
{
    History history = start((SquareNames){"a=", .first = 1}, NULL);
    CellGrid grid = cell_grid_of(&history);
    SquareList list = coordinates_squares(&history, &grid, move_named("d1-b3"));
    assert_int_equal(list.count, 2);
    assert_memory_equal(list.squares, ((Square[]){{0, 3}, {2, 1}}), 2 * sizeof(Square));
    assert_int_equal(coordinates_squares(&history, &grid, move_named("pass")).count, 0);
    assert_int_equal(coordinates_squares(&history, &grid, move_named("a1-e9")).count, 0);
    cell_grid_free(&grid);
}

TEST(a_move_may_name_a_column_or_a_row)
{
    History history = start((SquareNames){"|", .first = 1, .is_number = true}, NULL);
    assert_labels(&history, "'1','2','3','4'", "'','',''");
    assert_squares(&history, "[[[null,0]],[[null,1]],[[null,2]],[[null,3]]]");
    history = start((SquareNames){"=", .is_number = true}, NULL);
    assert_labels(&history, "'','','',''", "'0','1','2'");
    assert_squares(&history, "[[[0,null]],[[1,null]],[[2,null]]]");
}

TEST(an_indent_is_not_counted)
{
    History history = start((SquareNames){"a=", .first = 1, .is_indented = true}, NULL);
    assert_labels(&history, "'a','b','c','d','',''", "'1','2','3'");
    CellGrid grid = cell_grid_of(&history);
    assert_int_equal(coordinates_squares(&history, &grid, move_named("a3")).squares[0].column, 2);
    cell_grid_free(&grid);
}

TEST(when_nothing_fits_no_move_names_a_square)
{
    History history = start((SquareNames){"?", .is_number = true}, NULL);
    assert_labels(&history, "'a','b','c','d'", "'1','2','3'");
    assert_squares(&history, "[[],[],[],[],[],[],[],[],[],[],[],[]]");
}

TEST(the_last_move_is_marked)
{
    History history = start((SquareNames){"a=", .first = 1, .counts_up = true}, NULL);
    history_play(&history, move_named("a1"));
    history_play(&history, move_named("c2"));
    assert_drawn(&history, "     a  b  c  d\n"
                           "   +------------+\n"
                           " 3 | .  .  .  . |\n"
                           " 2 | .  . [O] . |\n"
                           " 1 | X  .  .  . |\n"
                           "   +------------+\n");
}

TEST(any_cells_line_up_and_are_harmless)
{
    History history = start((SquareNames){"a=", .first = 1},
                            "[\"\\u738b 2\",[\"1\",1,\"\\u001b\"],[],[\"caption\",12]]");
    assert_drawn(&history, "           a   b   c\n"
                           "   +-----------------+\n"
                           " 1 |      王       O |\n"
                           " 2 |       X   1   \xEF\xBF\xBD |\n"
                           " 3 |                 |\n"
                           " 4 | caption  12     |\n"
                           "   +-----------------+\n");
}

TEST(with_no_picture_the_state_is_shown)
{
    static const char *const pictures[] = {"null", "[]", "[\"\",[]]"};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        History history = start((SquareNames){"a=", .first = 1}, pictures[i]);
        assert_drawn(&history, "  filled: 0\n  note: \"\\u009b\"\n");
        history_play(&history, move_named("a1"));
        assert_drawn(&history, "* filled: 1\n  note: \"\\u009b\"\n");
        assert_labels(&history, "", "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_to_name_a_square_is_found),
        cmocka_unit_test(a_move_may_name_two_squares_or_none),
        cmocka_unit_test(a_move_may_name_a_column_or_a_row),
        cmocka_unit_test(an_indent_is_not_counted),
        cmocka_unit_test(when_nothing_fits_no_move_names_a_square),
        cmocka_unit_test(the_last_move_is_marked),
        cmocka_unit_test(any_cells_line_up_and_are_harmless),
        cmocka_unit_test(with_no_picture_the_state_is_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
