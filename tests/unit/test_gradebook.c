/* Filling one column of each course system's export, and nothing else. */
#include "support/testing.h"

#include "base/random.h"
#include "base/unicode.h"
#include "grading/gradebook.h"
#include "intake/roster/columns.h"
#include "intake/roster/roster.h"

#define CANVAS_HEAD                                                                                \
    "\xEF\xBB\xBFStudent,ID,SIS User ID,SIS Login ID,Section,Notes,Homework 3 (12345),Quiz (7),"   \
    "Quiz (8),Bonus (9),Final Grade Essay (10),Labs Current Score,Labs (2026)\r\n"                 \
    ",,,,,,Manual Posting,,,,,,\r\n"                                                               \
    "    Points Possible,,,,,,10.00,5.00,\"1,000.00\",0.00,5.00,(read only),(read only)\r\n"
#define CANVAS(early, late)                                                                        \
    CANVAS_HEAD "\"Bird, Early\",41,S1,early,A,," early ",,,,,1,1\r\n"                             \
                "\"Uploader, Late\",42,S2,late,A,," late ",,,,,1,1\r\n"                            \
                "\"Student, Test\",43,,9f2c,A,,,,,,,1,1\r\n"
#define MOODLE_HEAD                                                                                \
    "\xEF\xBB\xBFIdentifier,\"Full name\",Status,Grade,\"Maximum grade\",\"Grade can be "          \
    "changed\","                                                                                   \
    "\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\n"
#define MOODLE(grade, comment)                                                                     \
    MOODLE_HEAD "\"Participant 7\",\"Early Bird\",Submitted," grade ",20.00,Yes,-,-," comment "\n"
#define GERMAN(grade, comment)                                                                     \
    "ID,\"Vollständiger Name\",Status,Bewertung,Bestwertung,\"Bewertung kann geändert werden\"," \
    "\"Zuletzt geändert (Bewertung)\",\"Feedback als Kommentar\"\n"                               \
    "Teilnehmer/in7,\"Early Bird\",," grade ",\"20,00\",Ja,\"4. Mai 2026, 10:00\"," comment "\n"
#define BLACKBOARD(heading, grade, comment)                                                        \
    "\"Last Name\",\"First Name\",\"Username\",\"Total [Total Pts: up to 1,499 Score] "            \
    "|1\",\"" heading                                                                              \
    "\",\"Grading Notes\",\"Notes Format\",\"Feedback to Learner\",\"Feedback Format\"\n"          \
    "\"Bird\",\"Early\",\"early\",\"3.00\",\"" grade "\",\"private\",\"\",\"" comment "\",\"\"\n"
#define HOMEWORK "Homework 3 [Total Pts: 10 Score] |534283"
#define BRIGHTSPACE(grade)                                                                         \
    "OrgDefinedId,Username,Homework 3 Weighted Grade <Numeric MaxPoints:10 Weight:5>,Homework 3 "  \
    "Points Grade <Numeric MaxPoints:10 Weight:5>,Lab Points Grade <PassFail MaxPoints:1>,"        \
    "Calculated Final Grade Numerator,End-of-Line Indicator\r\n#S1,#early,," grade ",,,#\r\n"
#define SAKAI(kind, heading, grade)                                                                \
    "\"Games\",\"" kind "\"\n\"\"\n\"Display ID\",\"ID\",\"Last Name\",\"First Name\",\"" heading  \
    "\",\"Submission date\"\n\"early\",\"early\",\"Bird\",\"Early\",\"" grade "\",\"\"\n"

static const Entries no_entries;

static Students students_in(const char *bytes, size_t length)
{
    Sheet sheet;
    Roster roster;
    Error error;
    assert_true(sheet_read(bytes, length, count_roster_headings, &sheet, &error));
    assert_true(roster_read(&sheet, &no_entries, &roster, &error));
    Students students = {0};
    for (size_t i = 0; i < roster.people.count; i++)
        students_add(&students, &roster.people.items[i].student);
    roster_free(&roster);
    sheet_free(&sheet);
    return students;
}

static Gradebook *must_open(const char *bytes, size_t length, const char *column)
{
    Error error;
    Gradebook *gradebook = gradebook_open(bytes, length, column, &no_entries, &error);
    if (!gradebook)
        fail_msg("%s", error.message);
    return gradebook;
}

static char outcomes[16]; /* of the last `filled`: a letter for each student */

/* The first student gets 92.5 of 100, the second 82.5, and so on. */
static char *filled(const char *export, const char *column, const char *comment)
{
    Gradebook *gradebook = must_open(export, strlen(export), column);
    Students students = students_in(export, strlen(export));
    memset(outcomes, 0, sizeof outcomes);
    for (size_t i = 0; i < students.count; i++) {
        Mark mark = {&students.items[i], 92.5 - 10.0 * (double)i, 100, comment, false};
        outcomes[i] = "WREKNL"[gradebook_put(gradebook, &mark)];
    }
    Text out = {0};
    gradebook_write(gradebook, &out);
    gradebook_close(gradebook);
    students_free(&students);
    return text_take(&out);
}

static const char *refusal(const char *export, const char *column)
{
    static Error error;
    assert_null(gradebook_open(export, strlen(export), column, &no_entries, &error));
    assert_int_equal(error.status, STATUS_USAGE);
    return error.message;
}

TEST(each_system_gets_its_grades_scaled)
{
    static const char *const cases[][3] = {
        {"Homework 3", CANVAS("", ""), CANVAS("9.25", "8.25")},
        {NULL, MOODLE("", ""), MOODLE("18.50", "[referee: fine]")},
        {NULL, GERMAN("", ""), GERMAN("\"18,50\"", "[referee: fine]")},
        {NULL, GERMAN("\"20,00\"", ""), GERMAN("\"18,50\"", "[referee: fine]")},
        {"Homework 3", BLACKBOARD(HOMEWORK, "", ""),
         BLACKBOARD(HOMEWORK, "9.25", "[referee: fine]")},
        {"T", BLACKBOARD("T [Puntos totales: 1.000 Puntuación] |2", "", ""),
         BLACKBOARD("T [Puntos totales: 1.000 Puntuación] |2", "925.00", "[referee: fine]")},
        {"T", "Apellidos,Nombre,T [Puntos totales: 10 Puntuación] |2,a,b,c,d\nBird,Early,,,,,HTML",
         "Apellidos,Nombre,T [Puntos totales: 10 Puntuación] "
         "|2,a,b,c,d\nBird,Early,9.25,,,[referee: fine],HTML"},
        {"Homework 3", BRIGHTSPACE(""), BRIGHTSPACE("9.25")},
        {NULL, SAKAI("SCORE_GRADE_TYPE", "grade", ""), SAKAI("SCORE_GRADE_TYPE", "grade", "92.50")},
        {"games", SAKAI("SCORE_GRADE_TYPE", "nota", ""),
         SAKAI("SCORE_GRADE_TYPE", "nota", "92.50")},
        {NULL, "Games,SCORE_GRADE_TYPE\n\nGroup,ID,Users,nota\nRed,7f-1,early;late,\n",
         "Games,SCORE_GRADE_TYPE\n\nGroup,ID,Users,nota\nRed,7f-1,early;late,92.50\n"},
        {"HW",
         "First name,Surname,Assignment: HW (Real),Assignment: HW (Feedback),Last downloaded from "
         "this course\nEarly,Bird,-,,1",
         "First name,Surname,Assignment: HW (Real),Assignment: HW (Feedback),Last downloaded from "
         "this course\nEarly,Bird,92.50,[referee: fine],1"},
        {"HW", "Student ID,Name,HW [10],* HW\nS1,Early Bird,,",
         "Student ID,Name,HW [10],* HW\nS1,Early Bird,9.25,[referee: fine]"},
        {"HW", "Name;HW (out of 20);Comments\nEarly Bird",
         "Name;HW (out of 20);Comments\nEarly Bird;18,50;[referee: fine]"},
        {"HW", "Name;Lab;Comments;HW\nEarly Bird;1.5;;",
         "Name;Lab;Comments;HW\nEarly Bird;1.5;;92.50"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_owned_equal(filled(cases[i][1], cases[i][0], "fine"), cases[i][2]);
}

TEST(a_heading_is_taken_with_or_without_its_decorations)
{
    static const char *const cases[][3] = {
        {CANVAS("", ""), " homework3 ", "Homework 3 (12345)"},
        {CANVAS("", ""), "quiz(8)", "Quiz (8)"},
        {BLACKBOARD(HOMEWORK, "", ""), HOMEWORK, HOMEWORK},
        {BLACKBOARD(HOMEWORK, "", ""), "Homework 3 [Total Pts: 10 Score]", HOMEWORK},
        {BRIGHTSPACE(""), "homework 3 points grade",
         "Homework 3 Points Grade <Numeric MaxPoints:10 Weight:5>"},
        {"Name,Lab 11,Lab 1.1\nEarly Bird,,", "lab 1.1", "Lab 1.1"},
        {"Student,ID,SIS User ID,Games\nEarly Bird,41,S1,", "games", "Games"},
        {"USERNAME,LAB POINTS GRADE,END-OF-LINE INDICATOR\n#early,,#", "Lab", "LAB POINTS GRADE"},
        {"Name,hw,HW\nEarly Bird,,", "HW", "HW"},
        {"Name,Übung\xC2\xA0 1\nEarly Bird,", "ÜBUNG 1", "Übung 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Gradebook *gradebook = must_open(cases[i][0], strlen(cases[i][0]), cases[i][1]);
        assert_string_equal(gradebook_column(gradebook), cases[i][2]);
        assert_false(gradebook_adds_column(gradebook));
        gradebook_close(gradebook);
    }
}

TEST(a_column_that_would_lose_grades_is_refused)
{
    static const char *const cases[][3] = {
        {CANVAS("", ""), "Homework 4",
         "no column is headed \"Homework 4\". Give --column one of \"Homework 3\", \"Quiz"},
        {CANVAS("", ""), NULL, "Give --column one of \"Homework 3\", \"Quiz"},
        {CANVAS("", ""), "Quiz", "fits 2 columns: \"Quiz (7)\", \"Quiz (8)\". Give the whole"},
        {CANVAS("", ""), "ID", "says who the students are. These take grades: "},
        {CANVAS("", ""), "Notes", "not a column for grades"},
        {CANVAS("", ""), "Labs Current Score", "is a total"},
        {CANVAS("", ""), "Labs", "read only"},
        {CANVAS("", ""), "Bonus", "0 points"},
        {CANVAS("", ""), "Final Grade Essay", "Canvas would ignore it"},
        {"Name,Lab,Quiz\nStudent 1,3,5\nStudent 2,4,5", NULL, "nothing says which column"},
        {"ID,A [Total Pts: 5] |1,B [Total Pts: 5] |2\nStudent 1,3,5", NULL,
         "nothing says which column"},
        {"Username,Lab Scheme Symbol,End-of-Line Indicator\n#early,,#", NULL,
         "No column takes points"},
        {MOODLE_HEAD "Participant 7,Early Bird,,,1.00E+02", NULL, "not followed by its maximum"},
        {MOODLE("", ""), "Homework 3", "Give --column \"Grade\""},
        {MOODLE("", ""), "Maximum grade", "not a column for grades"},
        {"ID,Name,Bewertung,Skala\nTeilnehmer/in7,Early Bird,gut,\"gut\nschlecht\"", NULL,
         "\"Bewertung\" is not graded in points"},
        {BLACKBOARD(HOMEWORK, "", ""), "Total", "is a total"},
        {BLACKBOARD("A [Total Pts: 10 Letter] |2", "", ""), "A", "primary display"},
        {BLACKBOARD("A [Total Pts: 10 Percentage] |2", "", ""), "A", "primary display"},
        {BRIGHTSPACE(""), "Lab", "not graded in points"},
        {BRIGHTSPACE(""), "Homework 3 Weighted Grade", "cannot take points"},
        {BRIGHTSPACE(""), "Calculated Final Grade", "is a total"},
        {BRIGHTSPACE(""), "End-of-Line Indicator", "not a column for grades"},
        {SAKAI("LETTER_GRADE_TYPE", "grade", ""), NULL, "not graded in points"},
        {"Name,github_id\nEarly Bird,1", "github_id", "says who"},
        {"Name,Sum\nEarly Bird,=1+1", "Sum", "holds formulas"},
        {"Name,HW,hw,HW\nEarly Bird,,,", "HW", "Rename all but one"},
        {"Name,HW\nEarly Bird,\nLate Uploader,\"7\n", "HW", "row 3 opens a quote"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(a_list_gains_a_new_column_but_not_a_typo)
{
    const char *list = "Name,Homework 2\nEarly Bird,7\n\nLate Uploader\n";
    assert_owned_equal(filled(list, "Homework 3", "fine"),
                       "Name,Homework 2,Homework 3\nEarly Bird,7,92.50\n\nLate Uploader,,82.50\n");
    assert_owned_equal(filled("\"Name\"\n\"Early Bird\"", "A, B", NULL),
                       "\"Name\",\"A, B\"\n\"Early Bird\",\"92.50\"");
    const char *const slips[] = {"Homewrok 2", "HW2", "Homework", "Homework 02", "Homework #2"};
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        assert_contains(refusal(list, slips[i]), "\"Homework 2\" is much like it");
    const char *const unfit[] = {"=1+1", "", "Email"};
    for (size_t i = 0; i < COUNT_OF(unfit); i++)
        assert_contains(refusal(list, unfit[i]), "no column is headed");
}

TEST(a_wide_export_is_filled_and_lists_the_nearest_columns)
{
    Text export = {0};
    text_add(&export, "Student,ID,Section");
    for (int i = 1; i <= 300; i++)
        text_format(&export, ",Reading quiz %d (%d)", i, 9000 + i);
    text_add(&export, ",Homework 3 (12345)\nPoints Possible");
    text_add_repeated(&export, ',', 303);
    text_add(&export, "10\nEarly Bird,41,A");
    text_add_repeated(&export, ',', 301);
    const char *message = refusal(export.data, "Homewrk 3");
    assert_contains(message, "one of \"Homework 3\", \"Reading quiz");
    assert_true(string_ends_with(message, " more") && strlen(message) < 800);
    char *out = filled(export.data, "Homework 3", NULL);
    text_add(&export, "9.25");
    assert_owned_equal(out, export.data);
    text_free(&export);
}

TEST(the_outcome_says_what_was_in_the_cell)
{
    assert_owned_equal(filled(CANVAS("EX", "N/A"), "Homework 3", NULL), CANVAS("EX", "N/A"));
    assert_string_equal(outcomes, "EE");
    assert_owned_equal(filled(CANVAS("0", "8.250"), "Homework 3", NULL), CANVAS("9.25", "8.25"));
    assert_string_equal(outcomes, "RW");
    free(filled(BLACKBOARD(HOMEWORK, "Needs Grading(3.00)", ""), HOMEWORK, NULL));
    assert_string_equal(outcomes, "W");
    free(filled("Name,HW\nEarly Bird,B+\nLate Uploader,Excused", "HW", NULL));
    assert_string_equal(outcomes, "RE");
    const char *locked = MOODLE_HEAD "Participant 7,Early Bird,,,20.00,No,-,-,";
    assert_owned_equal(filled(locked, NULL, "fine"), locked);
    assert_string_equal(outcomes, "L");

    Gradebook *gradebook = must_open(locked, strlen(locked), NULL);
    Mark stranger = {&(Student){"Early Bird", "S9", NULL}, 1, 1, NULL, false};
    assert_int_equal(gradebook_put(gradebook, &stranger), MARK_HAS_NO_ROW);
    gradebook_close(gradebook);
}

TEST(a_mark_for_a_blank_cell_replaces_no_grade)
{
    const char *export = "Name,HW\nEarly Bird,7\nLate Uploader,\n";
    Gradebook *gradebook = must_open(export, strlen(export), "HW");
    Mark graded = {&(Student){"Early Bird", NULL, NULL}, 0, 10, NULL, true};
    Mark blank = {&(Student){"Late Uploader", NULL, NULL}, 0, 10, NULL, true};
    assert_int_equal(gradebook_put(gradebook, &graded), MARK_KEPT);
    assert_int_equal(gradebook_put(gradebook, &blank), MARK_WRITTEN);
    Text out = {0};
    gradebook_write(gradebook, &out);
    assert_owned_equal(text_take(&out), "Name,HW\nEarly Bird,7\nLate Uploader,0.00\n");
    gradebook_close(gradebook);
}

TEST(namesakes_get_their_own_rows_and_a_repeated_student_both)
{
    assert_owned_equal(filled("Name,SID,Login,HW\nSame Name,,one,\nSame Name,,two,\nTwo "
                              "Labs,S3,x,\nSame Name,S4,y,\nTwo Labs,S3,x,\n",
                              "HW", NULL),
                       "Name,SID,Login,HW\nSame Name,,one,92.50\nSame Name,,two,82.50\nTwo "
                       "Labs,S3,x,72.50\nSame Name,S4,y,62.50\nTwo Labs,S3,x,72.50\n");
    const char *unclear = "Name,SID,HW\nSame Name,,\nSame Name,,\nTwo Labs,S3,\nTwo Labs,S3,EX\n";
    const char *nameless = "Name,HW\nSame Name,\nSame Name,\n";
    assert_owned_equal(filled(unclear, "HW", NULL), unclear);
    assert_owned_equal(filled(nameless, "HW", NULL), nameless);
    assert_string_equal(outcomes, "NN");
}

TEST(a_grade_stays_between_nothing_and_the_maximum)
{
    static const struct {
        const char *maximum;
        double grade, out_of;
        const char *cell;
    } cases[] = {{"6.666", 3, 3, "6.66"},   {"0.29", 1, 1, "0.29"}, {"10", 2, 3, "6.67"},
                 {"10", 11, 10, "10.00"},   {"10", -1, 10, "0.00"}, {"1", 1.005, 3, "0.34"},
                 {"100.000", 1, 2, "50.00"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *head = MOODLE_HEAD "Participant 7,Early Bird,,";
        char *export = string_format("%s,%s", head, cases[i].maximum);
        Gradebook *gradebook = must_open(export, strlen(export), NULL);
        Student student = {"Early Bird", "Participant 7", NULL};
        gradebook_put(gradebook, &(Mark){&student, cases[i].grade, cases[i].out_of, NULL, false});
        Text out = {0};
        gradebook_write(gradebook, &out);
        char *expected = string_format("%s%s,%s", head, cases[i].cell, cases[i].maximum);
        assert_owned_equal(text_take(&out), expected);
        free(expected);
        free(export);
        gradebook_close(gradebook);
    }
}

TEST(our_comment_replaces_only_our_comment)
{
    static const char *const cases[][3] = {
        {MOODLE("", "\"Say \"\"why\"\",\n please\""), "=a[0] < \"é\"\n",
         MOODLE("18.50", "\"Say \"\"why\"\",\n please [referee: =a(0) &lt; \"\"é\"\" ]\"")},
        {MOODLE("", "<p>See me [referee: old] soon [1]</p>"), "new",
         MOODLE("18.50", "<p>See me [referee: new] soon [1]</p>")},
        {MOODLE("", "[referee: cut [1]"), "new",
         MOODLE("18.50", "[referee: cut [1] [referee: new]")},
        {MOODLE("", "Good [referee: old]"), NULL, MOODLE("18.50", "Good")},
        {GERMAN("", "[referee: 20 old]"), "new", GERMAN("\"18,50\"", "[referee: new]")},
        {"Name,Grade,Comment\nEarly Bird,,", "é – <",
         "Name,Grade,Comment\nEarly Bird,92.50,[referee: e - <]"},
        {"Name,Grade,Comment\nEarly Bird,,\x81\xE9", "é–",
         "Name,Grade,Comment\nEarly Bird,92.50,\x81\xE9 [referee: \xE9\x96]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *column = string_starts_with(cases[i][0], "Name") ? "Grade" : NULL;
        assert_owned_equal(filled(cases[i][0], column, cases[i][1]), cases[i][2]);
        assert_owned_equal(filled(cases[i][2], column, cases[i][1]), cases[i][2]);
    }
}

/* A made-up file, written twice side by side: as it is exported, and as it should be uploaded. */
typedef struct {
    Random random;
    Text before, after;
    char delimiter;
} Twins;

#define PICK(twins, choices) (choices)[random_below(&(twins)->random, COUNT_OF(choices))]

static void add_to_both(Twins *twins, const char *text)
{
    text_add(&twins->before, text);
    text_add(&twins->after, text);
}

static void add_other_cells(Twins *twins, int count, bool are_headings)
{
    static const char *const cells[] = {"",
                                        "7",
                                        " padded ",
                                        "\"\"",
                                        "é",
                                        "\"a,b;c\td|e\"",
                                        "5\" disk",
                                        "\"two\r\nlines\n\"",
                                        "\"\"\"quoted\"\"\"",
                                        " \"x\" ",
                                        "=1+1"};
    for (int i = 0; i < count; i++) {
        add_to_both(twins, (char[]){twins->delimiter, '\0'});
        add_to_both(twins, are_headings ? "Other" : PICK(twins, cells));
    }
}

static void add_grade(Twins *twins, int grade, bool is_marked)
{
    static const char *const cells[] = {"", "\"\"", "3", " 4 ", "\"5\"", "EX"};
    const char *old = PICK(twins, cells);
    const char *quote = *old == '"' ? "\"" : "";
    add_to_both(twins, (char[]){twins->delimiter, '\0'});
    text_add(&twins->before, old);
    if (is_marked && !string_equal(old, "EX"))
        text_format(&twins->after, "%s%d%c00%s", quote, grade, twins->delimiter == ';' ? ',' : '.',
                    quote);
    else
        text_add(&twins->after, old);
}

/* Student number N gets N points, unless N is a multiple of three. */
static void make_up(Twins *twins)
{
    static const char *const endings[] = {"\n", "\r\n", "\r", "\r\n\r\n", "\n\r", "\n \n"};
    static const char *const starts[] = {"", "Spring term\n\n", "\r\n"};
    twins->delimiter = ",;\t"[random_below(&twins->random, 3)];
    int left = random_below(&twins->random, 2) ? random_below(&twins->random, 3) : 70;
    add_to_both(twins, PICK(twins, starts));
    add_to_both(twins, "Username");
    add_other_cells(twins, left, true);
    add_to_both(twins, (char[]){twins->delimiter, 'H', 'W', twins->delimiter, 'S', 'I', 'D', '\0'});
    for (int student = 1; student <= 5; student++) {
        add_to_both(twins, PICK(twins, endings));
        add_to_both(twins, (char[]){'s', (char)('0' + student), '\0'});
        add_other_cells(twins, left, false);
        add_grade(twins, student, student % 3 != 0);
        add_to_both(twins, (char[]){twins->delimiter, '\0'});
        add_other_cells(twins, random_below(&twins->random, 3), false);
    }
    add_to_both(twins, random_below(&twins->random, 2) ? PICK(twins, endings) : "");
}

/* The made-up text has nothing beyond Latin-1. */
static Text saved_as(int encoding, const Text *text)
{
    static const char *const marks[] = {"", "\xEF\xBB\xBF", "", "\xFF\xFE", "\xFE\xFF", ""};
    Text saved = {0};
    text_add(&saved, marks[encoding]);
    for (const char *at = text->data, *end = at + text->length; at < end;) {
        char byte = (char)(encoding < 2 ? (uint8_t)*at++ : utf8_next(&at, end));
        text_add_bytes(&saved, (char[]){0, byte, 0} + (encoding != 4), encoding > 2 ? 2 : 1);
    }
    return saved;
}

TEST(nothing_but_the_column_changes)
{
    for (int seed = 0; seed < 180; seed++) {
        Twins twins = {.random = {(uint64_t)seed}};
        make_up(&twins);
        Text before = saved_as(seed % 6, &twins.before);
        Text after = saved_as(seed % 6, &twins.after);
        Gradebook *gradebook = must_open(before.data, before.length, "hw");
        Students students = students_in(before.data, before.length);
        assert_int_equal(students.count, 5);
        for (size_t i = 0; i < students.count; i++)
            if ((i + 1) % 3 != 0)
                gradebook_put(gradebook,
                              &(Mark){&students.items[i], (double)i + 1, 10, "fine", false});
        Text out = {0};
        gradebook_write(gradebook, &out);
        if (out.length != after.length || memcmp(out.data, after.data, out.length) != 0)
            fail_msg("seed %d: expected\n%s", seed, twins.after.data);
        gradebook_close(gradebook);
        students_free(&students);
        Text *const texts[] = {&twins.before, &twins.after, &before, &after, &out};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            text_free(texts[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_system_gets_its_grades_scaled),
        cmocka_unit_test(a_heading_is_taken_with_or_without_its_decorations),
        cmocka_unit_test(a_column_that_would_lose_grades_is_refused),
        cmocka_unit_test(a_list_gains_a_new_column_but_not_a_typo),
        cmocka_unit_test(a_wide_export_is_filled_and_lists_the_nearest_columns),
        cmocka_unit_test(the_outcome_says_what_was_in_the_cell),
        cmocka_unit_test(a_mark_for_a_blank_cell_replaces_no_grade),
        cmocka_unit_test(namesakes_get_their_own_rows_and_a_repeated_student_both),
        cmocka_unit_test(a_grade_stays_between_nothing_and_the_maximum),
        cmocka_unit_test(our_comment_replaces_only_our_comment),
        cmocka_unit_test(nothing_but_the_column_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
