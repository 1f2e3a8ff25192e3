/* Deadlines, which version plays, and who keeps a link or an entry when the roster changes. */
#include "support/testing.h"

#include <time.h>

#include "base/random.h"
#include "intake/roster/columns.h"
#include "os/files.h"
#include "store/engine_logs.h"
#include "uploads/admission.h"
#include "uploads/deadline.h"
#include "uploads/enrolment.h"
#include "uploads/links_file.h"

static Uploads uploads;
static Strings warnings;
static Error error;

static const char *deadline_of(const char *text)
{
    static Label label;
    Nanos deadline = 0;
    if (!deadline_parse(text, &deadline, &error))
        return error.message;
    label = moment_label(deadline);
    return label.text;
}

TEST(a_deadline_is_local_unless_it_has_an_offset)
{
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
    static const char *const same[] = {"2027-03-15T23:59",
                                       "2027-03-15 23:59:00",
                                       " 2027-03-15t23:59 ",
                                       "20270315T2359",
                                       "2027-03-15T22:59Z",
                                       "2027-03-15T17:59-05:00",
                                       "2027-03-16T04:29:00+0530",
                                       "2027-03-16T00:59 +02",
                                       "2027-03-15T22:59:00.000400+00:00"};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_string_equal(deadline_of(same[i]), "2027-03-15T22:59:00.000Z");
    assert_string_equal(deadline_of("2027-07-01T12:00:01.25"), "2027-07-01T10:00:01.250Z");
}

TEST(a_deadline_that_could_be_misread_is_refused)
{
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
    static const char *const cases[][2] = {{"2027-03-15", "Add the time"},
                                           {"2027-03-15T23:5", "not a time"},
                                           {"15/03/2027 23:59", "not a time"},
                                           {"2027-03-15 11:59 PM", "not a time"},
                                           {"2027-03-15 23:59 EST", "not a time"},
                                           {"", "not a time"},
                                           {"2027-02-29T12:00", "no such time"},
                                           {"2027-03-15T24:00", "no such time"},
                                           {"9999-01-01T00:00Z", "no such time"},
                                           {"2027-03-28T02:30", "clocks change"},
                                           {"2027-10-31T02:30", "clocks change"},
                                           {"1971-01-01T00:30", "no such time"},
                                           {"2200-12-31T23:59-05:00", "no such time"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(deadline_of(cases[i][0]), cases[i][1]);
}

/* A letter for each: p passed, f failed, c not yet taken in; a capital under old conditions. */
static Versions versions_like(const char *letters)
{
    Versions versions = {0};
    for (; *letters; letters++) {
        Version *version = allocate(1, sizeof *version);
        version->number = (int)versions.count + 1;
        version->fingerprint = *letters == 'c' ? NULL : string_copy("aa");
        version->result.conditions =
            *letters == 'c' ? NULL : string_copy(*letters < 'a' ? "old" : "new");
        version->result.detail = strchr("fF", *letters) ? string_copy("Mend it.") : NULL;
        versions_add(&versions, version);
    }
    return versions;
}

TEST(the_latest_that_passed_plays_or_else_the_latest)
{
    static const struct {
        const char *letters, *awaited;
        int playing;
    } cases[] = {{"", "", 0},       {"c", "y", 0},   {"ff", "nn", 2},   {"ppfc", "nnny", 2},
                 {"cpf", "nnn", 2}, {"fc", "ny", 1}, {"PFp", "nnn", 3}, {"PFf", "yyn", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Versions versions = versions_like(cases[i].letters);
        const Version *playing = versions_playing(&versions);
        assert_int_equal(playing ? playing->number : 0, cases[i].playing);
        for (size_t j = 0; j < versions.count; j++)
            assert_int_equal(versions_await_check(&versions, versions.items[j], "new"),
                             cases[i].awaited[j] == 'y');
        versions_free(&versions);
    }
}

TEST(what_plays_or_awaits_its_check_is_never_spare)
{
    static const struct {
        const char *letters;
        int spare;
    } cases[] = {{"pff", 2}, {"ppf", 1}, {"pcf", 0}, {"cfpc", 2}, {"f", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Versions versions = versions_like(cases[i].letters);
        const Version *spare = versions_find_spare(&versions);
        assert_int_equal(spare ? spare->number : 0, cases[i].spare);
        versions_free(&versions);
    }
}

TEST(the_rate_counts_each_sender_apart_and_lets_go_in_time)
{
    Versions versions = versions_like("ffffffffff");
    for (size_t i = 0; i < versions.count; i++)
        versions.items[i]->received = HOUR + (Nanos)i * SECOND;
    Nanos last = HOUR + 9 * SECOND;
    assert_int_equal(versions_wait_for_rate(&versions, 0, 0, last + SECOND), 29 * SECOND);
    assert_int_equal(versions_wait_for_rate(&versions, 1, 0, last + SECOND), 0);
    assert_int_equal(versions_wait_for_rate(&versions, 0, 0, last + 30 * SECOND), 0);
    assert_int_equal(versions_wait_for_rate(&versions, 0, 1, last + MINUTE), 30 * SECOND);
    assert_int_equal(versions_wait_for_rate(&versions, 0, 1, last + RATE_PERIOD), 0);
    assert_int_equal(versions_wait_for_rate(&versions, 0, 0, MINUTE), 0);
    versions_free(&versions);
}

TEST(a_file_name_loses_its_folders)
{
    Receipt refusal;
    assert_owned_equal(admission_file_name("C:\\Users\\me\\my engine.py", &refusal),
                       "my engine.py");
    assert_owned_equal(admission_file_name("../../é.zip", &refusal), "é.zip");
    static const char *const bad[] = {NULL, "", "a/", "..", "a\nb.py", "\xff.py"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_null(admission_file_name(bad[i], &refusal));
}

TEST(a_daemon_keeps_each_entrys_latest_logs)
{
    char *folder = directory_make_temporary(&error);
    Text log = {0};
    text_add_repeated(&log, 'x', 20000); /* a thousandth of the budget is reached by two */
    EngineLogs *logs = engine_logs_open(folder);
    engine_logs_keep_latest(logs);
    for (GameId id = 1; id <= 5; id++)
        engine_logs_keep(logs, (LogName){id, 1, 1}, id == 1 ? "quiet" : "chatty", 1000, false,
                         &log);
    engine_logs_close(logs);
    for (GameId id = 1; id <= 5; id++)
        assert_int_equal(engine_logs_read(folder, (LogName){id, 1, 1}, &log), id == 1 || id > 3);
    text_free(&log);
    tree_remove(folder);
    free(folder);
}

static bool enrol(const char *csv)
{
    Sheet sheet = {0};
    Roster roster = {0};
    const char *reserved[] = {"random"};
    strings_free(&warnings);
    assert_true(sheet_read(csv, strlen(csv), count_roster_headings, &sheet, &error));
    assert_true(roster_read(&sheet, &(Entries){0}, &roster, &error));
    bool is_done = uploads_enrol(&uploads, &roster, &(Words){reserved, 1, 1}, &warnings, &error);
    roster_free(&roster);
    sheet_free(&sheet);
    return is_done;
}

static int start_anew(void **state)
{
    (void)state;
    uploads_free(&uploads);
    strings_free(&warnings);
    return 0;
}

/* The links in their order, each as "Name>entry", or "-" once it is off the roster. */
static const char *listed(void)
{
    static Text text;
    text_truncate(&text, 0);
    for (size_t i = 0; i < uploads.links.count; i++) {
        const Link *link = &uploads.links.items[i];
        text_add(&text, i ? "; " : "");
        if (link->is_on_roster)
            text_format(&text, "%s>%s", link->student.display_name,
                        uploads.entries.items[link->entry].name);
        else
            text_add(&text, "-");
    }
    return text_string(&text);
}

static void hand_in(size_t sender, Nanos received)
{
    Versions *versions = &uploads.entries.items[uploads.links.items[sender].entry].versions;
    Version *version = allocate(1, sizeof *version);
    *version = (Version){(int)versions->count + 1, received, .sender = sender};
    versions_add(versions, version);
}

TEST(a_link_follows_its_student_and_nobody_else)
{
    static const char *const cases[][3] = {
        {"Name,Student ID\nOld Name,S1\n", "Name,Student ID\nQuite Other,S1\n",
         "Quite Other>Quite Other"},
        {"Name,Student ID,Email\nMistyped Id,S1,a1@example.edu\n",
         "Name,Student ID,Email\nMistyped Id,S2,a1@example.edu\n", "Mistyped Id>Mistyped Id"},
        {"Name\nGains Id\n", "Name,Student ID\nGains Id,S1\n", "Gains Id>Gains Id"},
        {"Name,Student ID\nSame Name,S1\n", "Name,Student ID\nSame Name,S2\n",
         "-; Same Name>Same Name"},
        {"ID,Name\n1,Has Left\n", "ID,Name\n1,Just Joined\n", "-; Just Joined>Just Joined"},
        {"Name,Student ID\nSorted Apart,S1\nTheir Neighbour,S2\n",
         "Name,Student ID\nSorted Apart,S2\nTheir Neighbour,S1\n",
         "-; -; Sorted Apart>Sorted Apart; Their Neighbour>Their Neighbour"},
        {"Name,Student ID\nSame Name,S2\n", "Name,Student ID\nSame Name,S1\nSame Name,S2\n",
         "Same Name>Same Name; Same Name>Same Name-2"},
        {"Email\na1@example.edu\n", "Email\nb1@example.edu\na1@example.edu\n",
         "a1@example.edu>Entry 1; b1@example.edu>Entry 2"},
        {"Name,Student ID\nrandom,S1\n", "Name,Student ID\nrandom,S1\n", "random>random-2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_anew(NULL);
        assert_true(enrol(cases[i][0]) && enrol(cases[i][1]));
        assert_string_equal(listed(), cases[i][2]);
    }
}

TEST(a_stored_token_that_could_not_have_been_drawn_is_refused)
{
    assert_true(enrol("Name\nHas Link\n"));
    uploads.url = string_copy("/");
    Text json = {0};
    links_write(&uploads, &json);
    char *letter = strstr(json.data, uploads.links.items[0].token);
    for (const char *other = "a\x90 #,"; *other; other++) {
        Uploads again = {0};
        *letter = *other;
        assert_int_equal(links_read(json.data, json.length, &again, &error), *other == 'a');
        uploads_free(&again);
    }
    assert_contains(error.message, "student 1 lacks a name, a valid token");
    text_free(&json);
}

TEST(namesakes_need_ids)
{
    assert_false(enrol("Name\nSame Name\nSame Name\n"));
    assert_contains(error.message, "Same Name twice");
}

TEST(a_team_that_splits_leaves_its_versions_with_whoever_handed_in_last)
{
    assert_true(enrol("Name,Student ID,Team\nFirst In,S1,7\nLast In,S2,7\n"));
    assert_string_equal(listed(), "First In>Team 7; Last In>Team 7");
    hand_in(0, SECOND);
    hand_in(1, MINUTE);
    assert_true(enrol("Name,Student ID\nFirst In,S1\nLast In,S2\n"));
    assert_int_equal(uploads.links.items[1].entry, 0);
    assert_int_equal(warnings.count, 1);
    assert_contains(warnings.items[0], "First In (S1) now hands in as First In, without");
}

TEST(undoing_a_wrong_team_gives_each_their_own_versions_back)
{
    const char *alone = "Name,Student ID\nFirst In,S1\nLast In,S2\n";
    assert_true(enrol(alone));
    hand_in(0, SECOND);
    hand_in(1, MINUTE);
    assert_true(enrol("Name,Student ID,Team\nFirst In,S1,red\nLast In,S2,red\n") && enrol(alone));
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(uploads.links.items[i].entry, i);
}

TEST(a_group_that_may_be_only_a_lab_shares_nothing)
{
    assert_true(enrol("Name,Student ID,Group\nFirst In,S1,Lab 1\nLast In,S2,Lab 1\n"));
    assert_string_equal(listed(), "First In>First In; Last In>Last In");
}

enum { CLASS_SIZE = 12 };

/* Any order, any teams, namesakes, and some who are away. */
static char *random_roster(Random *random, int *team_of)
{
    Text csv = {0};
    text_add(&csv, "Name,Student ID,Team\n");
    int first = random_below(random, CLASS_SIZE);
    for (int i = 0; i < CLASS_SIZE; i++) {
        int student = (first + i * 5) % CLASS_SIZE;
        team_of[student] = random_below(random, 6);
        if (i == 0 || random_below(random, 5) > 0)
            text_format(&csv, "Student %c,S%d,%.*s\n", 'A' + student / 2, 1000 + student,
                        team_of[student], "xxxxx");
    }
    return text_take(&csv);
}

static int number_of(const Link *link)
{
    return (int)strtol(link->student.student_id + 1, NULL, 10) - 1000;
}

static void assert_teams_share_entries(const Link *link, const int *team_of)
{
    for (const Link *other = uploads.links.items; other < link; other++) {
        int team = team_of[number_of(link)];
        bool are_teammates = team > 0 && team == team_of[number_of(other)];
        if (!link->is_on_roster || !other->is_on_roster)
            continue;
        assert_int_equal(link->entry == other->entry, are_teammates);
        assert_int_equal(string_equal(uploads.entries.items[link->entry].name,
                                      uploads.entries.items[other->entry].name),
                         are_teammates);
    }
}

TEST(under_any_changes_a_token_stays_with_its_student)
{
    Random random = {1};
    char tokens[CLASS_SIZE][TOKEN_LENGTH + 1] = {0};
    for (int change = 1; change <= 300; change++) {
        int team_of[CLASS_SIZE];
        char *csv = random_roster(&random, team_of);
        assert_true(enrol(csv));
        for (size_t i = 0; i < uploads.links.count; i++) {
            const Link *link = &uploads.links.items[i];
            char *token = tokens[number_of(link)];
            if (!*token)
                memcpy(token, link->token, TOKEN_LENGTH);
            assert_ptr_equal(uploads_find_token(&uploads, token),
                             strstr(csv, link->student.student_id) ? link : NULL);
            assert_teams_share_entries(link, team_of);
        }
        hand_in((size_t)random_below(&random, (int)uploads.links.count), change * SECOND);
        char *before = string_copy(listed());
        assert_true(enrol(csv) && warnings.count == 0);
        assert_owned_equal(before, listed());
        free(csv);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deadline_is_local_unless_it_has_an_offset),
        cmocka_unit_test(a_deadline_that_could_be_misread_is_refused),
        cmocka_unit_test(the_latest_that_passed_plays_or_else_the_latest),
        cmocka_unit_test(what_plays_or_awaits_its_check_is_never_spare),
        cmocka_unit_test(the_rate_counts_each_sender_apart_and_lets_go_in_time),
        cmocka_unit_test(a_file_name_loses_its_folders),
        cmocka_unit_test(a_daemon_keeps_each_entrys_latest_logs),
        cmocka_unit_test_teardown(a_link_follows_its_student_and_nobody_else, start_anew),
        cmocka_unit_test_teardown(a_stored_token_that_could_not_have_been_drawn_is_refused,
                                  start_anew),
        cmocka_unit_test_teardown(namesakes_need_ids, start_anew),
        cmocka_unit_test_teardown(
            a_team_that_splits_leaves_its_versions_with_whoever_handed_in_last, start_anew),
        cmocka_unit_test_teardown(undoing_a_wrong_team_gives_each_their_own_versions_back,
                                  start_anew),
        cmocka_unit_test_teardown(a_group_that_may_be_only_a_lab_shares_nothing, start_anew),
        cmocka_unit_test_teardown(under_any_changes_a_token_stays_with_its_student, start_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
