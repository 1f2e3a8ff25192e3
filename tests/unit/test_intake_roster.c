/* Rosters and teams files as they are exported or typed, and whose each entry is. */
#include "support/testing.h"

#include "base/random.h"
#include "intake/roster/columns.h"
#include "intake/roster/given_matches.h"
#include "intake/roster/matching.h"
#include "intake/roster/older_entries.h"
#include "intake/roster/team_columns.h"
#include "intake/roster/teams.h"

#define CLASS_LIST                                                                                 \
    "Name,Student ID,Username\nEarly Bird,S1,early\nLate Uploader,S2,late\nNever Came,S3,never\n"
#define GRADEBOOK                                                                                  \
    "Student,ID,SIS User ID,SIS Login ID\n\"Bird, Early\",41,S1,early\n"                           \
    "\"Uploader, Late\",42,S2,late\n\"Came, Never\",43,41,never\n"

/* `entries` has semicolons between them. Each is a name, with a `!` in front for an opponent, or
 * else NAME|SYSTEM and then |PERSON|ACCOUNT|ID for each submitter. */
typedef struct {
    const char *roster, *teams, *entries;
    const char *matches[3];
} Class;

static Text outcome, doubts;

static char *next_field(char **fields)
{
    char *field = strsep(fields, "|");
    return field && *field ? field : NULL;
}

static Entries entries_from(const char *description)
{
    Entries entries = {0};
    char *copy = string_copy(description);
    for (char *rest = copy, *fields; (fields = strsep(&rest, ";"));) {
        Entry entry = {.is_opponent = *fields == '!', .from_class = *fields != '!'};
        entry.name = string_copy(strsep(&fields, "|") + entry.is_opponent);
        entry.course_system = string_copy(next_field(&fields));
        while (fields) {
            Student submitter = {.display_name = next_field(&fields)};
            submitter.account = next_field(&fields);
            submitter.student_id = next_field(&fields);
            students_add(&entry.submitters, &submitter);
        }
        entries_put(&entries, entry);
    }
    free(copy);
    return entries;
}

static bool read_class(const Class *class, const Entries *entries, Roster *roster, Error *error)
{
    Sheet sheets[2] = {0};
    Strings mistakes = {0};
    bool is_read = (!class->roster || (sheet_read(class->roster, strlen(class->roster),
                                                  count_roster_headings, &sheets[0], error) &&
                                       roster_read(&sheets[0], entries, roster, error))) &&
                   (!class->teams || (sheet_read(class->teams, strlen(class->teams),
                                                 count_team_headings, &sheets[1], error) &&
                                      teams_read(&sheets[1], roster, &mistakes, error))) &&
                   (mistakes.count == 0 || fail_usage(error, "%s", mistakes.items[0]));
    strings_free(&mistakes);
    sheet_free(&sheets[0]);
    sheet_free(&sheets[1]);
    return is_read;
}

static void describe(const Tournament *tournament, const MatchReport *report)
{
    for (size_t i = 0; i < tournament->entries.count; i++) {
        const Entry *entry = &tournament->entries.items[i];
        text_format(&outcome, "%s%s=", i ? " " : "", entry->name);
        if (entry->members.count > 0)
            text_format(&outcome, "%s/%s",
                        entry->student_id ? entry->student_id : entry->display_name,
                        entry->match ? entry->match : "");
    }
    for (size_t i = 0; i < report->doubts.count; i++)
        text_format(&doubts, "%s\n", report->doubts.items[i]);
    for (size_t i = 0; i < report->warnings.count; i++)
        text_format(&doubts, "%s\n", report->warnings.items[i]);
}

/* Each entry as NAME=IDS/MATCH, or else the error. */
static const char *match_again(const Class *class, Tournament *tournament)
{
    text_free(&outcome);
    text_free(&doubts);
    Words given = {0};
    for (size_t i = 0; i < COUNT_OF(class->matches) && class->matches[i]; i++)
        LIST_ADD(&given, class->matches[i]);
    Roster roster = {0};
    MatchReport report = {0};
    Error error;
    if (read_class(class, &tournament->entries, &roster, &error) &&
        given_matches_store(&tournament->matches, &given, &error) &&
        given_matches_check(&roster, &given, &error)) {
        match_students(&roster, tournament, &report);
        describe(tournament, &report);
    } else {
        assert_int_equal(error.status, STATUS_USAGE);
        text_add(&outcome, error.message);
    }
    match_report_free(&report);
    roster_free(&roster);
    free(given.items);
    return text_string(&outcome);
}

static const char *outcome_of(const Class *class)
{
    Tournament tournament = {.entries = entries_from(class->entries)};
    char *first = string_copy(match_again(class, &tournament));
    assert_string_equal(match_again(class, &tournament), first);
    free(first);
    tournament_free(&tournament);
    return text_string(&outcome);
}

#define MATCHED(...) outcome_of(&(Class){.roster = __VA_ARGS__})

static void expect(const char *roster, const char *entries, const char *expected)
{
    assert_string_equal(MATCHED(roster, .entries = entries), expected);
}

static void expect_students(const char *roster, const char *expected)
{
    Tournament tournament = {0};
    match_again(&(Class){.roster = roster}, &tournament);
    for (size_t i = 0; i < tournament.missing.count; i++) {
        text_add(&outcome, i ? "; " : "");
        student_describe(&tournament.missing.items[i], &outcome);
    }
    assert_string_equal(text_string(&outcome), expected);
    tournament_free(&tournament);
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
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        expect_students(forms[i], "In, Handed (007); Came, Never (11)");
        expect(forms[i], "a|canvas|inhanded|11;b|canvas|other|99", "a=007/id b=");
    }
}

TEST(the_cells_tell_what_an_unknown_heading_is)
{
    expect_students("Фамилия;Имя;Имя пользователя;Оценка\nРанняя;Птица;early;1,5\n"
                    "Поздний;Автор;late;\n",
                    "Ранняя Птица (early); Поздний Автор (late)");
    expect_students("Kurssi\nOpiskelija,Numero,Sähköposti,Rooli\nEarly Bird,10001,e@x.edu,Student\n"
                    "Late Uploader,10002,l@x.edu,Student\n",
                    "Early Bird (10001); Late Uploader (10002)");
    const char *worksheet =
        "Tunniste,Koko nimi,Tila,Ryhmä\nOsallistuja 5,Early Bird,Palautettu,Red\n"
        "Osallistuja 6,Late Uploader,Palautettu,Red\n";
    expect(worksheet, "a|moodle|Red|6", "a=Osallistuja 5,Osallistuja 6/name");
    expect(worksheet, "a|moodle|Early Bird|5", "a=Osallistuja 5/id");
    expect("Name,SID,Kürzel\nEarly Bird,1,eb7\nLate Uploader,2,lu8\n", "hw-eb7;hw-lu8",
           "hw-eb7=1/id hw-lu8=2/id");
    expect("Name,SID,Login,Reviews\nEarly Bird,1,eb7,lu8\nLate Uploader,2,lu8,eb7\n", "eb7;lu8",
           "eb7=1/id lu8=2/id");
}

TEST(what_is_no_roster_is_refused_with_the_fix)
{
    static const char *const cases[][2] = {{"", "header row"},
                                           {"a,b\n1,2\n", "header row"},
                                           {"Bird,Early,early\nUploader,Late,late\n", "header row"},
                                           {"Early Bird,e@x.edu\nLate One,l@x.edu\n", "header row"},
                                           {"PK\3\4Name", "Save it as CSV"},
                                           {"Name,ID\n", "no students"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(MATCHED(cases[i][0], .entries = "a"), cases[i][1]);
}

TEST(namesakes_are_told_apart_by_number_or_not_at_all)
{
    expect("ID,Vollständiger Name,ID-Nummer\nTeilnehmer/in5,Same Name,a1\nTeilnehmer/in6,Same "
           "Name,a2\n",
           "a|moodle|Same Name|6", "a=a2/id");
    expect("First name,Surname,ID number\nCaf\xE9,Goer,1\nSame,Name,2\nSame,Name,3\n",
           "a|moodle|Cafe\xCC\x81 Goer|2;b|moodle|Same Name|6", "a=1/name b=");
    expect(GRADEBOOK, "a|canvas|birdearly|41;b|canvas|uploaderlate|77", "a=S1/id b=");
}

TEST(a_number_is_not_read_as_one_of_another_kind)
{
    const char *numbers = "Name,Student ID\nEarly Bird,41\nLate Uploader,42\n";
    expect(numbers, "a|canvas|uploaderlate|41", "a=42/name");
    expect(numbers, "a|canvas|stranger|41;b|brightspace|Some Stranger|42", "a= b=");
    expect("Name,ID\nEarly Bird,41\nLate Uploader,42\n", "a|canvas|uploaderlate|41", "a=42/name");
    expect("OrgDefinedId\n#41\n#42\n", "a|brightspace|Some Stranger|41;b|moodle|Red|42", "a= b=");
    expect(GRADEBOOK, "41;42", "41= 42=S2/id");
    expect(numbers, "41|blackboard||41", "41=41/id");
}

TEST(a_moodle_teams_number_is_no_participants)
{
    const char *teams = "Red|moodle|Red|12;Blue|moodle|Blue|11";
    expect("Identifier,Full name,ID number,Group\nParticipant 11,Early Bird,S1,Red\n"
           "Participant 12,Late Uploader,S2,Blue\nParticipant 13,Third Wheel,S3,Red\n",
           teams, "Blue=S2/name Red=S1,S3/name");
    expect("First name,Surname,ID number,Groups\nEarly,Bird,S1,\"Lab A, Red\"\n"
           "Late,Uploader,S2,\"Lab B, Red\"\n",
           teams, "Blue= Red=S1,S2/name");
    const char *no_groups = "Identifier,Full name,ID number\nParticipant 11,Early Bird,S1\n"
                            "Participant 12,Late Uploader,S2\n";
    expect(no_groups, teams, "Blue= Red=");
    expect(no_groups, "a|moodle|Early Bird|11;b|moodle|Late Newname|12", "a=S1/id b=S2/guessed");
    expect(no_groups, "a|moodle|Early Bird|11;b|moodle|Red|12", "a=S1/id b=");
    expect("Identifier,Status\nParticipant 11,\nParticipant 12,\n", teams, "Blue= Red=");
    expect("Identifier,Status\nParticipant 11,\n", "a|moodle|Participant|11",
           "a=Participant 11/id");
}

TEST(a_teams_name_may_stand_before_a_members)
{
    const char *worksheet =
        "Identifier,Full name,ID number,Group\nParticipant 11,Early Bird,S1,A-1\n"
        "Participant 12,Late Up-Loader,S2,A-1\n";
    expect(worksheet, "a|moodle|A-1-Early Bird|11;b|moodle|A-1-Late Up-Loader|12",
           "a=S1/id b=S2/id");
    assert_string_equal(MATCHED(CLASS_LIST,
                                .teams = "Team,Members\nRed,early late\nRed - 2,never\n",
                                .entries = "a|brightspace|Red - Early Bird|7;"
                                           "b|brightspace|Red - 2 - Never Came|8"),
                        "a=S1,S2/name b=S3/name");
}

TEST(the_word_for_a_participant_may_be_short_or_in_lower_case)
{
    expect("Tunniste,Nimi,SID\nosallistuja 5,Same Name,S1\nosallistuja 6,Same Name,S2\n"
           "Elev 7,Early Bird,S3\n",
           "a|moodle|Same Name|6;b|moodle|Early Bird|7", "a=S2/id b=S3/id");
}

TEST(a_team_is_one_however_its_accents_are_typed)
{
    const char *teams = "Team,Student\nCafé,early\nCafe\xCC\x81,late\nCAFÉ,never\n";
    assert_string_equal(MATCHED(CLASS_LIST, .teams = teams, .entries = "early"),
                        "early=S1,S2,S3/id");
}

TEST(logins_and_addresses)
{
    expect(CLASS_LIST, "a|blackboard||EARLY;b|blackboard||l.ate;c|sakai|Came, Never|never",
           "a=S1/id b= c=S3/id");
    expect(CLASS_LIST, "a|blackboard||early@x.edu", "a=S1/id");
    const char *roster = "Name,SID,Email,Role\nPair One,1,a@x.edu,Student\n"
                         "Pair Two,2,b@x.edu,Student\nThe Grader,,c@x.edu,TA\n";
    expect(roster, "a|gradescope|Pair Two|b@x.edu||Pair One|new@x.edu|1", "a=2,1/id");
    expect(roster, "a|gradescope|Pair One|a@x.edu|2;b|gradescope|Pair Two|b@x.edu|2",
           "a=1/id b=2/id");
    expect(roster, "a|gradescope|Some Stranger|a@y.edu|", "a=1/guessed");
    expect(roster, "a|gradescope|Pair One|a@x.edu|1|Not Listed|n@x.edu|9", "a=1,9/id");
}

TEST(part_of_a_name_is_a_guess_that_gives_way)
{
    expect(CLASS_LIST, "not-late;early_engine", "early_engine=S1/guessed not-late=S2/guessed");
    assert_contains(doubts.data, "Late Uploader (S2). If so, add --match not-late=S2 ");
    expect(CLASS_LIST, "not-late;late", "late=S2/id not-late=");
    expect(CLASS_LIST, "early-never", "early-never=");
    expect(CLASS_LIST, "it's late", "it's late=S2/guessed");
    assert_contains(doubts.data, "--match 'it'\\''s late=S2'");
}

TEST(a_prefix_of_the_whole_class_is_no_guess)
{
    expect(CLASS_LIST, "hw-3-early;hw-3-late;hw-3-not-never",
           "hw-3-early=S1/id hw-3-late=S2/id hw-3-not-never=S3/guessed");
    expect(CLASS_LIST, "hw-early;hw-late;never",
           "hw-early=S1/guessed hw-late=S2/guessed never=S3/id");
    expect("identifier,github_username,github_id,name\ns1,fast-bot,9,Long Login\ns2,bot,8,\n",
           "hw-fast-bot;hw-bot;!solution", "hw-bot=s2/id hw-fast-bot=s1/id solution=");
    expect("ID,Name\n1,Early Bird\n102,Late Uploader\n", "up_1;up_102",
           "up_1=1/guessed up_102=102/id");
}

TEST(of_equal_claims_neither_counts)
{
    expect(CLASS_LIST, "late-1;late-2;early", "early=S1/id late-1= late-2=");
    assert_contains(doubts.data, "--match late-1=S2, or add --match late-2=S2");
    const char *again = "a|gradescope|Early Bird|e@x.edu|S1;"
                        "b|gradescope|Early Bird|e@x.edu|S1|Late Uploader|l@x.edu|S2";
    expect(CLASS_LIST, again, "a= b=S2/id");
    assert_contains(doubts.data, "--match b=S2,S1");
    expect(NULL, again, "a= b=S2/");
}

TEST(an_entry_that_fits_but_gets_nobody_is_told_of)
{
    expect(CLASS_LIST, "hw-late;hw-late-1", "hw-late=S2/id hw-late-1=");
    assert_contains(doubts.data,
                    "hw-late counts for them. To change that, add --match hw-late-1=S2");
    MATCHED(CLASS_LIST, .entries = "late;late-1", .matches = {"late=S2"});
    assert_null(doubts.data);
    const char *namesakes = "Name,SID\nSame Name,S1\nSame Name,S2\n";
    expect(namesakes, "a|brightspace|Same Name|7;same_name", "a= same_name=");
    assert_contains(doubts.data, "--match a=STUDENT");
    assert_contains(doubts.data, "--match same_name=STUDENT");
}

TEST(an_opponent_takes_no_student)
{
    expect(CLASS_LIST, "!early;!model-late;never", "early= model-late= never=S3/id");
}

TEST(a_download_of_no_known_system_is_warned_of)
{
    expect(CLASS_LIST, "x1;y2;early", "early=S1/id x1= y2=");
    assert_contains(doubts.data, "looks like none");
    expect(CLASS_LIST, "x1;early", "early=S1/id x1=");
    assert_null(doubts.data);
}

TEST(a_given_match_beats_all_others)
{
    assert_string_equal(
        MATCHED(CLASS_LIST, .entries = "early;late;x=y", .matches = {"x=y=EARLY,S3", "late="}),
        "early= late= x=y=S1,S3/given");
    static const char *const mistakes[][3] = {
        {"early", NULL, "write ENTRY=STUDENT"}, {"=early", NULL, "write ENTRY=STUDENT"},
        {"a=S9", NULL, "'S9' is not on the"},   {"a=41", NULL, "fits several"},
        {"a=S1", "a=S2", "are for one entry"},  {"a=S1", "b=early", "two entries"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_contains(
            MATCHED(GRADEBOOK, .entries = "a;b", .matches = {mistakes[i][0], mistakes[i][1]}),
            mistakes[i][2]);
    assert_contains(MATCHED(NULL, .entries = "a", .matches = {"a=S1"}), "Add --roster");
}

TEST(stored_matches_meet_later_ones_and_a_changed_roster)
{
    Tournament tournament = {.entries = entries_from("a;b;never")};
    match_again(&(Class){CLASS_LIST, .matches = {"a=early", "never=late"}}, &tournament);
    assert_string_equal(match_again(&(Class){CLASS_LIST, .matches = {"b=S1"}}, &tournament),
                        "a= b=S1/given never=S2/given");
    assert_contains(doubts.data, "takes Early Bird from a");
    assert_string_equal(match_again(&(Class){.roster = "Login,SID\nnever,S1\n"}, &tournament),
                        "a= b=S1/given never=");
    assert_contains(doubts.data, "never is now nobody's");
    tournament_free(&tournament);
}

TEST(only_a_team_column_shares_one_members_entry)
{
    const char *rows = "Early Bird,S1,early,A\nLate Uploader,S2,late,A\nNever Came,S3,never,\n";
    char *teams = string_format("Name,SID,Login,group_name\n%s", rows);
    char *labs = string_format("Name,SID,Login,Group\n%s", rows);
    expect(teams, "early", "early=S1,S2/id");
    expect(teams, "early;late", "early=S1/id late=S2/id");
    expect(teams, "early;not-late", "early=S1,S2/id not-late=");
    expect(teams, "not-late", "not-late=S1,S2/guessed");
    expect(labs, "early", "early=S1/id");
    free(teams);
    free(labs);
}

TEST(teams_files_as_they_are_exported_or_typed)
{
    static const char canvas_export[] =
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        "\"Bird, Early\",41,S1,early,A,Team 7,43,\n\"Student, Test\",49,,x1,A,,,\n"
        "\"Uploader, Late\",42,S2,late,A,Team 7,43,\n";
    static const char *const forms[] = {
        canvas_export,
        "Team,Student\n43,early\n43,S2\n",
        "Login;Group\nearly;red 1\nlate;ＲED1.\n",
        "Team,Login\n1.1,early\n1.1,late\n11,never\n",
        "Teams, spring\n\nTeam,Member 1,Member 2,Member 3\nred,Early Bird,late,n/a\n",
        "Team,Members\nred,\"Bird, Early; Uploader, Late\"\n",
        "Team,Members\nred,early,late\n",
        "Name,Members\nred,Early Bird and Late Uploader\n",
        "Name,SID,Partner's name,Partner SID\nE. Bird,S1,L. Uploader,S2\nLate Uploader,,,S1\n",
        "team1,early,late\n",
        "early,late\n",
        "early,red\nlate,red\n",
        "Joukkue,Eka,Toka,Aihe\nred,early,late,Minimax\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(MATCHED(GRADEBOOK, forms[i], "a|canvas|team7|41"), "a=S1,S2/id");
    assert_string_equal(MATCHED(NULL, canvas_export, "a|canvas|team7|41"), "a=S1,S2/id");
    assert_string_equal(MATCHED(NULL, "Team,Members\nred,early late\n7,Never Came\n", "red;team7"),
                        "red=early,late/name team7=Never Came/name");
}

TEST(mistakes_in_a_teams_file_name_the_row)
{
    static const char *const cases[][2] = {
        {"Team,Student\n\nred,early\nred,ltae\n", "row 4: 'ltae' is not on the roster"},
        {"red,early,ltae\n", "row 1: 'ltae' is not on the roster"},
        {"Team,Student\nred,early\nblue,S1\n", "row 3: Bird, Early is in another team in row 2"},
        {"Team,Student\nred,early\n,late\n", "name in each of its rows"},
        {"Team 1,Team 2\nearly,late\n", "a column for each team"},
        {"Name,Login\nEarly Bird,early\n", "Head that column Team"},
        {"Team,Student\n", "nobody"},
        {"", "Start the file with"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(MATCHED(GRADEBOOK, cases[i][0], "a"), cases[i][1]);
    assert_contains(MATCHED(NULL, "Team,Name\nred,Early Bird\nblue,Early Bird\n", "a"),
                    "another team");
}

TEST(an_older_folders_matches_are_not_believed)
{
    static const char *const stored[][5] = {
        {"Red_42", "c/Red_42_assignsubmission_file", "42", "Uploader, Late", "S2"},
        {"birdearly_41", "c/birdearly_41_9_main.py", "41", "Uploader, Late", "S2"},
        {"not-never", "c/not-never.py", NULL, "Came, Never", "41"},
        {"never", "c/Games_never_attempt_2026-02-23-14-03-11.txt", "never", "Came, Never", "41"},
        {"Two_late", "c/submission_1", "late@x.edu,n@x.edu", "Late Uploader and New", "S2,S9"},
    };
    Tournament tournament = {0};
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        Entry entry = {.name = string_copy(stored[i][0]),
                       .source = string_copy(stored[i][1]),
                       .user_id = string_copy(stored[i][2]),
                       .display_name = string_copy(stored[i][3]),
                       .student_id = string_copy(stored[i][4]),
                       .from_class = true};
        recover_submitters(&entry);
        entries_put(&tournament.entries, entry);
    }
    assert_string_equal(match_again(&(Class){.roster = GRADEBOOK}, &tournament),
                        "Red_42= Two_late=S2,S9/id birdearly_41=S1/id never=41/id not-never=");
    tournament_free(&tournament);
}

enum { RANDOM_STUDENTS = 8, RANDOM_ENTRIES = 7 };

/* Names, numbers and teams are drawn from so few that they often clash. */
static void draw_class(Random *random, Strings *rows, Text *entries)
{
    for (int i = 0; i < RANDOM_STUDENTS; i++) {
        int name = random_below(random, RANDOM_STUDENTS);
        int number = random_below(random, 2 * RANDOM_STUDENTS);
        int team = random_below(random, 8);
        strings_add_owned(rows,
                          string_format("Name %c,%d,%d,log%d,%.*s%.0d\n", 'A' + name, number, i + 1,
                                        i, team < 4 ? 4 : 0, "team", team < 4 ? team + 1 : 0));
    }
    for (int i = 0; i < RANDOM_ENTRIES; i++) {
        int a = random_below(random, RANDOM_STUDENTS);
        int b = random_below(random, RANDOM_STUDENTS);
        char *forms[] = {
            string_format("log%d", a),
            string_format("x%d-log%d", i, a),
            string_format("team%d", a),
            string_format("e%d|canvas|name%c|%d", i, 'a' + a, b),
            string_format("e%d|moodle|team%d|%d", i, a, b),
            string_format("e%d|gradescope|Name %c|log%d@x.edu|%d|Name %c||%d", i, 'A' + a, a, a + 1,
                          'A' + b, b + 1),
        };
        text_format(entries, "%s%s", i ? ";" : "", forms[random_below(random, COUNT_OF(forms))]);
        for (size_t j = 0; j < COUNT_OF(forms); j++)
            free(forms[j]);
    }
}

static void count_ids(const Students *students, int *counts)
{
    for (size_t i = 0; i < students->count; i++)
        if (students->items[i].student_id)
            counts[strtol(students->items[i].student_id, NULL, 10) - 1]++;
}

static char *outcome_in_order(const Strings *rows, bool is_reversed, const char *entries)
{
    Text roster = {0};
    text_add(&roster, "Name,ID,SID,Login,Team\n");
    for (size_t i = 0; i < rows->count; i++)
        text_add(&roster, rows->items[is_reversed ? rows->count - 1 - i : i]);
    Tournament tournament = {.entries = entries_from(entries)};
    char *result = string_copy(match_again(&(Class){.roster = roster.data}, &tournament));
    int counts[RANDOM_STUDENTS] = {0};
    count_ids(&tournament.missing, counts);
    for (size_t i = 0; i < tournament.entries.count; i++)
        count_ids(&tournament.entries.items[i].members, counts);
    for (size_t i = 0; i < RANDOM_STUDENTS; i++)
        assert_int_equal(counts[i], 1);
    tournament_free(&tournament);
    text_free(&roster);
    return result;
}

TEST(each_student_is_in_one_entry_or_missing_whatever_the_order)
{
    Random random = {1};
    for (int i = 0; i < 500; i++) {
        Strings rows = {0};
        Text entries = {0};
        draw_class(&random, &rows, &entries);
        char *forwards = outcome_in_order(&rows, false, entries.data);
        char *backwards = outcome_in_order(&rows, true, entries.data);
        assert_string_equal(forwards, backwards);
        free(forwards);
        free(backwards);
        text_free(&entries);
        strings_free(&rows);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(canvas_however_it_was_saved),
        cmocka_unit_test(the_cells_tell_what_an_unknown_heading_is),
        cmocka_unit_test(what_is_no_roster_is_refused_with_the_fix),
        cmocka_unit_test(namesakes_are_told_apart_by_number_or_not_at_all),
        cmocka_unit_test(a_number_is_not_read_as_one_of_another_kind),
        cmocka_unit_test(a_moodle_teams_number_is_no_participants),
        cmocka_unit_test(a_teams_name_may_stand_before_a_members),
        cmocka_unit_test(the_word_for_a_participant_may_be_short_or_in_lower_case),
        cmocka_unit_test(a_team_is_one_however_its_accents_are_typed),
        cmocka_unit_test(logins_and_addresses),
        cmocka_unit_test(part_of_a_name_is_a_guess_that_gives_way),
        cmocka_unit_test(a_prefix_of_the_whole_class_is_no_guess),
        cmocka_unit_test(of_equal_claims_neither_counts),
        cmocka_unit_test(an_entry_that_fits_but_gets_nobody_is_told_of),
        cmocka_unit_test(an_opponent_takes_no_student),
        cmocka_unit_test(a_download_of_no_known_system_is_warned_of),
        cmocka_unit_test(a_given_match_beats_all_others),
        cmocka_unit_test(stored_matches_meet_later_ones_and_a_changed_roster),
        cmocka_unit_test(only_a_team_column_shares_one_members_entry),
        cmocka_unit_test(teams_files_as_they_are_exported_or_typed),
        cmocka_unit_test(mistakes_in_a_teams_file_name_the_row),
        cmocka_unit_test(an_older_folders_matches_are_not_believed),
        cmocka_unit_test(each_student_is_in_one_entry_or_missing_whatever_the_order),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    text_free(&outcome);
    text_free(&doubts);
    return failures;
}
