/* Rosters as each system exports them, and who matches whom. */
#include "support/testing.h"

#include "base/text.h"
#include "intake/roster.h"

/* `entries` is "name[:user id[:student id]] ...". The outcome is each entry's display name and
 * id, then the missing, then the unmatched. */
static void assert_outcome(const char *csv, const char *entries, const char *expected)
{
    Error error = {0};
    Roster *roster = roster_parse(csv, strlen(csv), &error);
    assert_string_equal(error.message, "");
    Entries matched = {0};
    char *words = string_copy(entries);
    for (char *rest = words, *word; (word = strsep(&rest, " "));) {
        Entry entry = {.name = string_copy(strsep(&word, ":")), .from_class = true};
        entry.user_id = string_copy(strsep(&word, ":"));
        entry.student_id = string_copy(word);
        entries_put(&matched, entry);
    }
    /* A stored tournament has its roster applied again at every run. */
    for (int time = 0; time < 2; time++) {
        Students missing = {0};
        Strings unmatched = {0};
        roster_apply(roster, &matched, &missing, &unmatched);
        Text outcome = {0};
        for (size_t i = 0; i < matched.count; i++)
            if (matched.items[i].display_name)
                text_format(&outcome, "%s=%s/%s; ", matched.items[i].name,
                            matched.items[i].display_name,
                            matched.items[i].student_id ? matched.items[i].student_id : "");
        for (size_t i = 0; i < missing.count; i++)
            text_format(&outcome, "missing %s; ", missing.items[i].display_name);
        for (size_t i = 0; i < unmatched.count; i++)
            text_format(&outcome, "unmatched %s; ", unmatched.items[i]);
        assert_string_equal(text_string(&outcome), expected);
        text_free(&outcome);
        students_free(&missing);
        strings_free(&unmatched);
    }
    free(words);
    entries_free(&matched);
    roster_free(roster);
}

TEST(canvas_however_it_was_saved)
{
    static const char *const forms[] = {
        "Student,ID,SIS User ID,SIS Login ID,Section\n,,,,Manual Posting\n    Points Possible,,,,\n"
        "\"In, Handed\",11,007,hin,A\n\"Came, Never\",12,11,nc,A\n\"Student, Test\",13,,ab12,A\n",
        "\xEF\xBB\xBFsep=;\r\nGrades, spring;;\r\n\r\n student ; ID ;SIS User ID\r\n"
        "In,\xC2\xA0 Handed ;11.0;=\"007\"\r\n;;\r\nCame, Never;12;11\r\nCame, "
        "Never;12;11\r\nTotal;;",
        "Name\nStudent\tID\tSIS User ID\rIn, Handed\t11\t007\rStudent\tID\tSIS User ID\r"
        "Came, Never\t12\t11\r",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_outcome(forms[i], "inhanded_11:11 other_99:99",
                       "inhanded_11=In, Handed/007; missing Came, Never; unmatched other_99; ");
}

TEST(moodle_by_participant_or_by_name)
{
    assert_outcome(
        "Identifier,Full name,ID number\nParticipant 5,Same Name,a1\nParticipant 6,Same Name,a2\n",
        "Same_Name_6:6", "Same_Name_6=Same Name/a2; missing Same Name; ");
    assert_outcome("First name,Surname,ID number\nCaf\xE9,Goer,1\nSame,Name,2\nSame,Name,3\n",
                   "Cafe\xCC\x81_Goer_2:2 Same_Name_6:6",
                   "Cafe\xCC\x81_Goer_2=Caf\xC3\xA9 Goer/1; missing Same Name; missing Same Name; "
                   "unmatched Same_Name_6; ");
}

TEST(blackboard_gradescope_and_github)
{
    assert_outcome("Last Name,First Name,Username,Student ID\nIn,Handed,hin,7\n", "HIN:HIN",
                   "HIN=Handed In/7; ");
    assert_outcome("Name,SID,Email,Role\nPair One,1,a@x.edu,Student\nPair Two,2,b@x.edu,Student\n"
                   "The Grader,,c@x.edu,TA\n",
                   "pair:new@x.edu,b@x.edu:1,2", "pair=Pair One and Pair Two/1,2; ");
    assert_outcome(
        "identifier,github_username,github_id,name\ns1,fast-bot,9,Long Login\ns2,bot,8,\n",
        "hw-3-fast-bot hw-3-bot", "hw-3-bot=s2/s2; hw-3-fast-bot=Long Login/s1; ");
}

TEST(a_guess_never_takes_a_student_who_is_known)
{
    assert_outcome("Student,ID\n\"Name, Same\",1\n", "namesame_1:1 namesame_2:2",
                   "namesame_1=Name, Same/1; unmatched namesame_2; ");
}

TEST(what_is_no_roster_is_refused_with_the_fix)
{
    static const char *const cases[][2] = {{"", "header row"},
                                           {"a,b\n1,2\n", "header row"},
                                           {"PK\3\4Name", "Save it as CSV"},
                                           {"Name,ID\n", "no students"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_null(roster_parse(cases[i][0], strlen(cases[i][0]), &error));
        assert_int_equal(error.status, STATUS_USAGE);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(canvas_however_it_was_saved),
        cmocka_unit_test(moodle_by_participant_or_by_name),
        cmocka_unit_test(blackboard_gradescope_and_github),
        cmocka_unit_test(a_guess_never_takes_a_student_who_is_known),
        cmocka_unit_test(what_is_no_roster_is_refused_with_the_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
