#include "support/testing.h"

#include <math.h>

#include "base/random.h"
#include "grading/grades.h"
#include "rules/link4.h"
#include "tournament/openings.h"

enum { LEVELS = 2, POSITIONS = 4, ROUNDS = 5 };

static const char rubric_text[] = "games: 10\nlate: 10%\nparts:\n"
                                  "- {part: reliable, points: 20}\n"
                                  "- {part: lookahead, plies: 2, positions: 4, points: 40}\n"
                                  "- {part: opponent, entry: '@depth2', target: 50%, points: 40}\n";

typedef struct {
    Rubric rubric;
    Tournament tournament;
    Schedule schedule;
    Ledger ledger;
} Course;

/* The right move is always 3. */
static void add_exam(Exam *exam)
{
    *exam = (Exam){.plies = LEVELS, .positions = POSITIONS};
    for (int i = 0; i < LEVELS * POSITIONS; i++) {
        Question question = {
            1 + i / POSITIONS, 1, string_format("%d%d", 1 + i / 4, 1 + i % 4), {0}, {0}, 0, false};
        strings_add(&question.right, "3");
        LIST_ADD(&exam->questions, question);
    }
}

static Course course_of(int students)
{
    Course course = {
        .tournament = {.settings = settings_preset(&link4_game), .grading.is_on = true}};
    Error error;
    assert_true(rubric_read(rubric_text, strlen(rubric_text), &course.rubric, &error));
    Entries *entries = &course.tournament.entries;
    entries_put(entries, (Entry){.name = string_copy("entry3-opponent"),
                                 .fingerprint = string_copy("bb"),
                                 .is_opponent = true,
                                 .in_rubric = string_copy("@depth2")});
    for (int i = 0; i < students; i++)
        entries_put(entries, (Entry){.name = string_format("entry%d", 7 - i),
                                     .fingerprint = string_copy("aa")});
    add_exam(&course.tournament.grading.exam);
    tournament_set_rounds(&course.tournament, ROUNDS);
    course.schedule = schedule_make(&course.tournament, &(Stages){0}, &(Ledger){0});
    return course;
}

static void course_free(Course *course)
{
    rubric_free(&course->rubric);
    tournament_free(&course->tournament);
    schedule_free(&course->schedule);
    ledger_free(&course->ledger);
}

static void record(Course *course, const Pairing *pairing, const char *winner, const char *reason,
                   int move)
{
    char *line =
        string_format("{\"format\":1,\"type\":\"%s\",\"id\":\"%s\",\"attempt\":1,\"players\":[],"
                      "\"moves\":[3, %d],\"winner\":%s,\"reason\":\"%s\"}",
                      pairing_is_exam(pairing) ? "exam" : "game", game_id_label(pairing->id).text,
                      move, winner, reason);
    Error error;
    assert_int_equal(ledger_add_line(&course->ledger, line, strlen(line), 0, &error), LINE_TAKEN);
    free(line);
}

/* A letter for each of entry7's games and positions: Won, Drawn, Lost, Crashed; Right, Missed. */
static void play(Course *course, const char *script)
{
    size_t place = course->tournament.entries.count - 1;
    for (size_t i = 0; i < course->schedule.count && *script; i++) {
        const Pairing *pairing = &course->schedule.items[i];
        int seat = pairing_seat(pairing, place);
        if (!seat)
            continue;
        char letter = *script++;
        const char *winner = letter == 'D' ? "0" : (letter == 'W') == (seat == 1) ? "1" : "2";
        record(course, pairing, strchr("RM", letter) ? "null" : winner,
               letter == 'C' ? "crash" : "rules", letter == 'M' ? 4 : 3);
    }
}

/* Of entry7, without its lists. */
static Grade grade_of(const Course *course)
{
    Grades grades;
    Error error;
    assert_true(grades_make(&course->rubric, &course->tournament, &course->schedule,
                            &course->ledger, &grades, &error));
    assert_int_equal(grades.rows.count, course->tournament.entries.count - 1);
    Grade grade = grades.rows.items[grades.rows.count - 1];
    grades_free(&grades);
    return grade;
}

TEST(each_part_pays_as_the_manual_says)
{
    static const struct {
        const char *script;
        int lookahead;
        double reliable, exam, games;
    } cases[] = {
        {"WWWWWLLLLL"
         "RRRRRRRR",
         2, 20, 40, 40},
        {"WWWWWWWWWW"
         "RRRRRRRM",
         1, 20, 27.5, 40},
        {"WDLLLLLLLL"
         "MRRRRRRR",
         0, 20, 27.5, 12},
        {"CWWWWWWWWW"
         "RRRRRRCC",
         1, 15, 25, 40},
        {"CCCCCLLLLL"
         "RRRRMMMC",
         1, 10, 20, 0},
        {"CCCCCCCCCC"
         "CCCCCCCC",
         0, 0, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Course course = course_of(1);
        play(&course, cases[i].script);
        Grade grade = grade_of(&course);
        double sum = cases[i].reliable + cases[i].exam + cases[i].games;
        assert_int_equal(grade.unplayed, 0);
        assert_int_equal(grade.lookahead, cases[i].lookahead);
        assert_float_equal(grade.parts[0].points, cases[i].reliable, 0);
        assert_float_equal(grade.parts[1].points, cases[i].exam, 0);
        assert_float_equal(grade.parts[2].points, cases[i].games, 0);
        assert_float_equal(grade.grade, sum, 0);
        course.tournament.entries.items[1].late = true;
        assert_float_equal(grade_of(&course).grade, sum * 0.9, 0.005);
        course_free(&course);
    }
}

TEST(a_grade_depends_on_nobody_else_and_never_falls_for_a_better_result)
{
    Random random = {13};
    for (int trial = 0; trial < 40; trial++) {
        char script[2 * ROUNDS + LEVELS * POSITIONS + 1] = "";
        for (int i = 0; i < 2 * ROUNDS + LEVELS * POSITIONS; i++)
            script[i] = (i < 2 * ROUNDS ? "WDLLLC" : "RRRRMC")[random_below(&random, 6)];
        Course alone = course_of(1);
        Course class = course_of(2 + random_below(&random, 6));
        Course better = course_of(1);
        play(&alone, script);
        play(&class, script);
        int place = random_below(&random, sizeof script - 1);
        script[place] = place < 2 * ROUNDS ? 'W' : 'R';
        play(&better, script);
        for (size_t i = 0; i < class.schedule.count; i++)
            record(&class, &class.schedule.items[i], random_below(&random, 2) ? "1" : "2", "crash",
                   1);
        assert_true(grade_of(&alone).grade == grade_of(&class).grade);
        assert_true(grade_of(&better).grade >= grade_of(&alone).grade);
        course_free(&alone);
        course_free(&class);
        course_free(&better);
    }
}

TEST(a_level_with_no_positions_leaves_its_points_to_the_others)
{
    Course course = course_of(1);
    for (int i = POSITIONS; i < LEVELS * POSITIONS; i++)
        course.tournament.grading.exam.questions.items[i].level = 3;
    course.rubric.parts.items[1].plies = course.tournament.grading.exam.plies = 4;
    play(&course, "WWWWWWWWWWRRRRRRRR");
    assert_int_equal(grade_of(&course).lookahead, 3);
    assert_float_equal(grade_of(&course).grade, 100, 0);
    course_free(&course);
}

TEST(what_is_unplayed_is_counted_and_another_rubric_is_refused)
{
    Course course = course_of(1);
    play(&course, "WWWWWWWWWWRRR");
    assert_int_equal(grade_of(&course).unplayed, 5);
    course.rubric.parts.items[1].plies++;
    Grades grades;
    Error error;
    assert_false(grades_make(&course.rubric, &course.tournament, &course.schedule, &course.ledger,
                             &grades, &error));
    grades_free(&grades);
    course_free(&course);
}

/* The same vectors are in docs/reference/folder.md. */
TEST(ids_and_seeds_for_grades_match_the_test_vectors)
{
    Settings settings = settings_preset(&link4_game);
    GameIdentity identity = {
        &settings, {"greedy", EXAM_NAME}, {"aa", EXAM_FINGERPRINT}, 2, "3341", true, 1, 0};
    assert_string_equal(game_id_label(identity_id(&identity)).text, "b0da48910008b115");
    assert_int_equal(identity_seed(&identity, 1), 945439055);
    identity.names[0] = "another";
    assert_int_equal(identity_seed(&identity, 1), 945439055);
}

TEST(no_opening_for_grades_is_the_initial_position)
{
    for (int seed = 0; seed < 20; seed++) {
        Settings settings = settings_preset(&link4_game);
        settings.seed = seed;
        Strings openings = {0};
        openings_extend(&settings, &openings, 15, NEVER_FROM_START);
        for (size_t i = 0; i < openings.count; i++)
            assert_true(strlen(openings.items[i]) >= 4);
        strings_free(&openings);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_pays_as_the_manual_says),
        cmocka_unit_test(a_grade_depends_on_nobody_else_and_never_falls_for_a_better_result),
        cmocka_unit_test(a_level_with_no_positions_leaves_its_points_to_the_others),
        cmocka_unit_test(what_is_unplayed_is_counted_and_another_rubric_is_refused),
        cmocka_unit_test(ids_and_seeds_for_grades_match_the_test_vectors),
        cmocka_unit_test(no_opening_for_grades_is_the_initial_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
