#include "support/testing.h"

#include "grading/rubric.h"
#include "rules/croquet.h"
#include "rules/link4.h"
#include "submission/starters.h"

#define OPPONENT "  - {part: opponent, entry: \"@random\", points: 5}\n"

static Rubric rubric_of(const char *text)
{
    Rubric rubric;
    Error error;
    if (!rubric_read(text, strlen(text), &rubric, &error))
        fail_msg("%s", error.message);
    return rubric;
}

TEST(every_key_is_read_in_either_style)
{
    Rubric rubric =
        rubric_of("Games: 4\nlate: 12.5 %\nmissing: 1\nparts:\n"
                  "- {part: reliable, points: 2.5}\n"
                  "- part: Lookahead\n  plies: 6\n  positions: 9\n  points: 40\n"
                  "- {part: opponent, entry:\u00a0“@depth2”, target: 50%, points: 0}\n");
    assert_int_equal(rubric.games, 4);
    assert_true(rubric.late == 0.125 && rubric.grades_missing && rubric.missing == 1);
    assert_true(rubric.out_of == 42.5 && rubric.parts.count == 3);
    assert_int_equal(rubric.parts.items[1].plies, 6);
    assert_int_equal(rubric.parts.items[1].positions, 9);
    assert_string_equal(rubric.parts.items[2].entry, "@depth2");
    assert_true(rubric.parts.items[2].target == 0.5);
    rubric_free(&rubric);

    rubric = rubric_of("parts:\n" OPPONENT);
    assert_true(rubric.games == 30 && rubric.late == 0 && !rubric.grades_missing);
    assert_true(rubric.parts.items[0].target == 1);
    rubric_free(&rubric);
}

TEST(the_default_is_out_of_100_within_60_games_and_150_positions)
{
    const Game *games[] = {&link4_game, &croquet_game};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        char *text = starter_text(games[i], "rubric");
        Rubric rubric = rubric_of(text);
        int opponents = 0;
        for (size_t k = 0; k < rubric.parts.count; k++)
            opponents += rubric.parts.items[k].kind == PART_OPPONENT;
        const Part *lookahead = rubric_find(&rubric, PART_LOOKAHEAD);
        assert_true(rubric.out_of == 100);
        assert_in_range(opponents * rubric.games, 1, 60);
        assert_in_range(lookahead->plies * lookahead->positions, 1, 150);
        rubric_free(&rubric);
        free(text);
    }
}

TEST(a_mistake_is_named_with_its_line_and_the_fix)
{
    static const char *const cases[][2] = {
        {"# é\nparts:\n  - {part: opponent, entry: @random, points: 5}\n",
         "line 3: YAML takes no bare @. Write \"@random\""},
        {"parts:\n  - part: opponent\n    entry: @depth2\n", "line 3: YAML takes no bare @"},
        {"parts:\n\t- {part: reliable}\n", "line 2: YAML takes no tab"},
        {"parts:\n  - {part: reliable, points: 5\n" OPPONENT, "line 2: this { is not closed"},
        {"parts:\n  - {part: opponent, entry: \"@random}\n\n", "line 2: this \" is not closed"},
        {"games: 7\nparts:\n" OPPONENT, "line 1: games must be even"},
        {"games: many\nparts:\n" OPPONENT, "line 1: games must be a whole number"},
        {"parts:\n" OPPONENT "game: 4\n", "line 3: 'game' means nothing here. Use games, late"},
        {"games: 2\ngames: 4\n", "line 2: games is given twice"},
        {"late: 0.1\nparts:\n" OPPONENT, "line 1: late must be from 0% to 100%"},
        {"late: 110%\nparts:\n" OPPONENT, "line 1: late must be from 0% to 100%"},
        {"missing: 6\nparts:\n" OPPONENT, "line 1: missing must be a number from 0 to 5"},
        {"parts:\n  - {part: exam, points: 5}\n", "line 2: there is no part 'exam'"},
        {"parts:\n  - {part:reliable}\n", "a space"},
        {"parts:\n  - {part: reliable, points: 2,5}\n", "line 2: a comma ends a value"},
        {"parts:\n  - {part: reliable, points: -5}\n", "line 2: points must be a number"},
        {"parts:\n  - {part: reliable, points: nan}\n", "line 2: points must be a number"},
        {"parts:\n  - {part: reliable, plies: 4}\n", "line 2: 'plies' means nothing here"},
        {"parts:\n  - {part: lookahead, points: 5}\n", "line 2: this part needs its plies"},
        {"parts:\n  - {part: lookahead, plies: 13, points: 5}\n", "from 1 to 12"},
        {"parts:\n  - {part: opponent, points: 5}\n", "line 2: this part needs its entry"},
        {"parts:\n  - {part: opponent, entry: a, target: 0%, points: 5}\n", "line 2: a target"},
        {"parts:\n  - {part: reliable, points: 5}\n", "these parts play nothing"},
        {"parts:\n  - {part: reliable, points: 5}\n  - {part: reliable}\n", "line 3: there is a"},
        {"parts:\n  - reliable\n", "line 2: this is no part"},
        {"parts: []\n", "no points"},
        {"games: 2\n", "line 1: a rubric needs `parts:`"},
        {"parts:\n" OPPONENT "---\nlate: 5%\n", "line 4: this would be ignored"},
        {"# nothing\n", "it is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Rubric rubric;
        Error error;
        assert_false(rubric_read(cases[i][0], strlen(cases[i][0]), &rubric, &error));
        assert_int_equal(error.status, STATUS_USAGE);
        assert_contains(error.message, cases[i][1]);
        rubric_free(&rubric);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_is_read_in_either_style),
        cmocka_unit_test(the_default_is_out_of_100_within_60_games_and_150_positions),
        cmocka_unit_test(a_mistake_is_named_with_its_line_and_the_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
