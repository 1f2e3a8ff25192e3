/* Names and fingerprints. */
#include "support/testing.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "intake/class.h"
#include "intake/entry_name.h"
#include "intake/identical.h"
#include "intake/intake.h"
#include "intake/layout.h"
#include "intake/stored_names.h"
#include "intake/stored_versions.h"
#include "intake/submission_name.h"
#include "intake/written_time.h"
#include "os/files.h"
#include "submission/file_name.h"
#include "submission/reupload.h"
#include "submission/source_scan.h"

TEST(the_documented_fingerprints_hold)
{
    File one[] = {{.path = "main.py", .bytes = {"print(1)\n", 9, 0}}};
    File two[] = {{.path = "data/a", .bytes = {"1", 1, 0}},
                  {.path = "run", .bytes = {"true\n", 5, 0}}};
    assert_string_equal(files_fingerprint(&(Files){one, 1, 1}).text,
                        "ec18fa64519a9dff5114fe19633ab0170bbc60361a5917e66e18f8c653bf0aa5");
    assert_string_equal(files_fingerprint(&(Files){two, 2, 2}).text,
                        "2f5cba9d59d86cf82e2abdfd3e1bd4c777ef201267044a3b22424d51b8898b39");
}

/* Takes the files into a class, and returns each one's name as FILE=NAME. */
static char *names_after(Entries *stored, const char *const *files)
{
    char root[] = "/tmp/clash-test-XXXXXX";
    assert_non_null(mkdtemp(root));
    char *folder = path_join(root, "class");
    Error error;
    assert_true(directory_make(folder, &error));
    for (; *files; files++)
        put_file(folder, *files, "ready");
    Entries taken = {0};
    Strings notes = {0};
    assert_true(intake_class(root, folder, &taken, &notes, &error));
    keep_stored_names(stored, &taken);
    Text names = {0};
    for (size_t i = 0; i < taken.count; i++) {
        text_format(&names, "%s=%s ", path_name(taken.items[i].source), taken.items[i].name);
        entries_put(stored, entry_copy(&taken.items[i]));
    }
    entries_free(&taken);
    strings_free(&notes);
    free(folder);
    tree_remove(root);
    return text_take(&names);
}

TEST(a_name_outlasts_clashes_that_come_and_go)
{
    Entries stored = {0};
    assert_owned_equal(names_after(&stored, (const char *[]){"b.py", "a.py", NULL}),
                       "a.py=a b.py=b ");
    assert_owned_equal(names_after(&stored, (const char *[]){"a.py", "a.js", "a/run", NULL}),
                       "a.py=a a=a-ca9781 a.js=a-dc5985 ");
    assert_owned_equal(names_after(&stored, (const char *[]){"a.js", "b.js", NULL}),
                       "a.js=a-dc5985 b.js=b ");
    entries_free(&stored);
}

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

/* As SYSTEM|OWNER|PERSON|ACCOUNT|FILE|TIME, and |late. */
static char *taken_apart(const char *path)
{
    SystemCounts counts = {0};
    SubmissionName name = submission_name_parse(path, &counts);
    const NameParts *parts = &name.parts;
    char *time = time_in_utc(parts->time);
    char *text = string_format("%s|%s|%s|%s|%s|%s%s", name.system ? name.system->name : "-",
                               parts->owner, or_dash(parts->person), or_dash(parts->account),
                               or_dash(parts->file), or_dash(time), parts->late ? "|late" : "");
    free(time);
    submission_name_free(&name);
    return text;
}

TEST(course_systems_names_are_taken_apart)
{
    static const char *const cases[][2] = {
        {"ab_12_345_my_1_2_file.py", "canvas|ab_12|ab|12|my_1_2_file.py|-"},
        {"a_b_late_12_345_Main-1.java", "canvas|a_b_12|a_b|12|Main-1.java|-|late"},
        {"ab_1_2_..", "canvas|ab_1|ab|1|file|-"},
        {"anon_12345_678_9_a.py", "canvas|anon_12345|-|-|9_a.py|-"},
        {"LATE_anon_q7Rt2_link.html", "canvas|anon_q7Rt2|-|-|-|-|late"},
        {"A B_7_assignsubmission_file_/src/a.c", "moodle|A B_7|A B|7|src/a.c|-"},
        {"A B_7_assignsubmission_onlinetext", "moodle|A B_7|A B|7|-|-"},
        {"Groupe 0_assignsubmission_file_a.c", "moodle|Groupe 0|Groupe 0|-|a.c|-"},
        {"HW_1_2_ab_attempt_2026-01-02-03-04-05_a_b.c",
         "blackboard|HW_1_2_ab|-|ab|a_b.c|2026-01-02T08:04:05Z"},
        {"HW_ab_försök_2026-07-02-03-04-05.txt", "blackboard|HW_ab|-|ab|-|2026-07-02T07:04:05Z"},
        {"HW_ab_attempt_2026-02-31-03-04-05_a", "blackboard|HW_ab|-|ab|a|-"},
        {"a_b_c_2026-01-02-03-04-05.zip/a", "-|a_b_c_2026-01-02-03-04-05.zip|-|-|a|-"},
        {"1-2 - A B - Jan 4, 2026 926 PM/a", "brightspace|1-2|A B|1|a|2026-01-05T02:26:00Z"},
        {"1-2 - May - B - Jan 4, 2026 1205 AM - a - b.c",
         "brightspace|1-2|May - B|1|a - b.c|2026-01-04T05:05:00Z"},
        {"1-2 - A- 4 janvier 2026 21_26 - a", "brightspace|1-2|A|1|a|2026-01-05T02:26:00Z"},
        {"1-2 - A - 2026-01-04 1226 p.m./a", "brightspace|1-2|A|1|a|2026-01-04T17:26:00Z"},
        {"1-2 - A - 01-04-2026 926/a", "-|1-2 - A - 01-04-2026 926|-|-|a|-"},
        {"B, A (C)(a_b)/Submission attachment(s)/a", "sakai|B, A (C)(a_b)|B, A (C)|a_b|a|-"},
        {"B,(a_b)_Adjuntos del envío_a_b.c", "sakai|B,(a_b)|B|a_b|a_b.c|-"},
        {"Red (7f)/Adjuntos del envio/a", "sakai|Red (7f)|Red|7f|a|-"},
        {"B, A(ab)/src/a.c", "-|B, A(ab)|-|-|src/a.c|-"},
        {"submission_9/a", "gradescope|submission_9|-|-|a|-"},
        {"submission_9.py", "-|submission_9.py|-|-|submission_9.py|-"},
        {"engine_2_attempt_3.py", "-|engine_2_attempt_3.py|-|-|engine_2_attempt_3.py|-"},
    };
    setenv("TZ", "EST5EDT,M3.2.0,M11.1.0", 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_owned_equal(taken_apart(cases[i][0]), cases[i][1]);
}

TEST(an_entry_remembers_where_its_feedback_goes)
{
    static const char *const cases[][3] = {
        {"uploaderlate_4021_9_", "uploaderlate_LATE_4021_9_a.py", "uploaderlate_LATE_4021_10_b.py"},
        {"student_4021_88310_", "team_7_4021_88310_main.py"},
        {"student_4021_88310_", "7_4021_88310_main.py"},
        {"anon_q7Rt2_88310_", "LATE_anon_q7Rt2_88310_main.py"},
        {"NULL", "uploaderlate_4021_link.html"},
        {"1-2 - A - Jan 5, 2026 926 PM/", "1-2 - A - Jan 4, 2026 926 PM/a.py",
         "1-2 - A - Jan 5, 2026 926 PM/a.py"},
        {"1-2 - A - Jan 4, 2026 926 PM - ", "1-2 - A - Jan 4, 2026 926 PM - a.py"},
        {"Games/B, A(ab)/Feedback Attachment(s)/", "Games/B, A(ab)/Submission attachment(s)/a.py"},
        {"feedback/B, A(ab)/Feedback Attachment(s)/", "B, A(ab)_Submission attachment(s)_a.py"},
        {"feedback/B(ab)/Del docente/", "B(ab)/Allegati/a.py", "B(ab)/Del docente/a.txt"},
        {"NULL", "B(ab)/Allegati/a.py", "B(ab)/comments.txt"},
        {"NULL", "Red_13_assignsubmission_file/a.py"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        File files[] = {{.path = (char *)cases[i][1]}, {.path = (char *)cases[i][2]}};
        Strings notes = {0};
        Submissions all = layout_class(&(Files){files, cases[i][2] ? 2 : 1, 2}, true, &notes);
        assert_int_equal(all.count, 1);
        assert_owned_equal(string_copy(all.items[0].entry.feedback_prefix), cases[i][0]);
        submissions_free(&all);
        strings_free(&notes);
    }
}

TEST(a_time_is_read_in_its_zone_or_else_in_ours)
{
    static const char *const cases[][2] = {
        {"2026-02-23T14:03:11.250Z\n", "2026-02-23T14:03:11Z"},
        {"2026-02-23 14:03:11.938335000 Z", "2026-02-23T14:03:11Z"},
        {"2026-02-23 22:03:11.000000000 -08:00", "2026-02-24T06:03:11Z"},
        {"2026-02-23 14:03:11", "2026-02-23T19:03:11Z"},
        {"2026-02-30T14:03:11Z", "NULL"},
        {"2026-02-23 14:03:11 soon", "NULL"},
        {"2026", "NULL"},
    };
    setenv("TZ", "EST5", 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_owned_equal(time_in_utc(time_from_iso(cases[i][0])), cases[i][1]);
}

#define UUID "3f2b8c1e-9d4a-4e6b-8a57-0c1d2e3f4a5b"

/* The names, with spaces between them, beside a `main` that holds `code`. */
static char *restored(const char *names, const char *code)
{
    Files files = {0};
    for (const char *name = names; *name; name += strcspn(name, " "), name += *name == ' ')
        LIST_ADD(&files, (File){.path = string_copy_part(name, strcspn(name, " "))});
    LIST_ADD(&files, (File){.path = string_copy("main")});
    text_add(&files.items[files.count - 1].bytes, code);
    restore_reuploaded_names(&files);
    Text result = {0};
    for (size_t i = 0; i + 1 < files.count; i++)
        text_format(&result, "%s%s", i ? " " : "", files.items[i].path);
    files_free(&files);
    return text_take(&result);
}

TEST(a_mark_stays_where_the_program_asks_for_it)
{
    static const char *const cases[][3] = {
        {"board-7.py book-" UUID ".txt", "import board", "board.py book.txt"},
        {"part-1.lisp", "(load \"part-1.lisp\")", "part-1.lisp"},
        {"part-1-2.lisp", "(load \"part-1\")", "part-1.lisp"},
        {"part-1-" UUID ".js", "require('./part-1')", "part-1.js"},
        {"book-1.txt", "open(f'book-{n}.txt')", "book-1.txt"},
        {"book-1-3.txt book-2-3.txt", "", "book-1.txt book-2.txt"},
        {"board-1.py", "import board; x = board-1; f'board-{n}.png'", "board.py"},
        {"part-1.lisp part-2.lisp", "(load \"part-1.lisp\")", "part-1.lisp part.lisp"},
        {"a.py a-1.py", "", "a.py a-1.py"},
        {"a.py a.py a.py", "", "a_earlier2.py a_earlier1.py a.py"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_owned_equal(restored(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(the_later_upload_of_an_engine_gets_its_name)
{
    Files files = {0};
    for (int i = 1; i <= 2; i++) {
        File file = {.path = string_format("main-%d.py", i)};
        text_add(&file.bytes, "print('{\"ready\": true}')");
        LIST_ADD(&files, file);
    }
    restore_reuploaded_names(&files);
    assert_string_equal(files.items[0].path, "main_earlier1.py");
    assert_string_equal(files.items[1].path, "main.py");
    files_free(&files);
}

TEST(restoring_names_never_merges_two_files)
{
    static const char *const marks[] = {"", "", "-1", "-2", " (1)", ("-" UUID), "_earlier1"};
    for (uint64_t seed = 0; seed < 2000; seed++) {
        Files files = {0};
        for (uint64_t i = 0; i <= seed % 6; i++) {
            uint64_t bits = scramble(seed << 8 | i);
            File file = {.path = string_format("a%s%s.c", marks[bits % COUNT_OF(marks)],
                                               marks[(bits >> 16) % COUNT_OF(marks)])};
            text_format(&file.bytes, "\"a%s.c\" %s", marks[(bits >> 32) % COUNT_OF(marks)],
                        bits >> 63 ? "ready" : "");
            LIST_ADD(&files, file);
        }
        restore_reuploaded_names(&files);
        files_sort(&files); /* which keeps one file of each name */
        assert_int_equal(files.count, seed % 6 + 1);
        files_free(&files);
    }
}

TEST(a_reupload_gets_its_name_back)
{
    static const char *const cases[][2] = {
        {"Main-1.java", "Main.java"}, {"Main (2)-11.java", "Main.java"},
        {"Makefile-3", "Makefile"},   {"a.tar-1.gz", "a.tar.gz"},
        {"link4.py", "NULL"},         {"-1.py", "NULL"},
        {"notes-2026.txt", "NULL"},   {"a-" UUID ".py.txt", "a.py.txt"},
        {"gson-2.8.9.jar", "NULL"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_owned_equal(file_name_before_reupload(cases[i][0]), cases[i][1]);
}

/* The files are pairs of a path and its text. They are taken as one entry, or as a class of one. */
static Entry take_files(const char *store, const char *const *files, bool is_class)
{
    Error error;
    char *folder = directory_make_temporary(&error);
    for (; *files; files += 2)
        put_file(folder, files[0], files[1]);
    Entries taken = {0};
    Strings notes = {0};
    Entry entry = {0};
    assert_true(is_class ? intake_class(store, folder, &taken, &notes, &error)
                         : intake_argument(store, folder, &entry, &notes, &error));
    if (taken.count == 1)
        entry = entry_copy(taken.items);
    entries_free(&taken);
    strings_free(&notes);
    tree_remove(folder);
    free(folder);
    return entry;
}

TEST(an_upload_that_is_only_read_better_is_no_new_version)
{
#define WORK "Submission attachment(s)/"
    static const struct {
        bool is_kept;
        const char *stored[7], *download[7];
    } cases[] = {
        {true, {"a-" UUID ".py", "1"}, {"x_1_2_a-" UUID ".py", "1"}},
        {false, {"a-" UUID ".py", "1"}, {"x_1_3_a-" UUID ".py", "2"}},
        {false, {"a.py", "1"}, {"x_1_3_b.py", "1"}},
        {false,
         {"a.py", "import b", "b-" UUID ".py", ""},
         {"x_1_2_a.py", "import b", "x_1_3_b-" UUID ".py", ""}},
        {true, {"anon_Ab3xZ_2_a-1.py", "1"}, {"anon_Ab3xZ_2_a-1.py", "1"}},
        {true, {"comments.txt", "", WORK "a.py", "1"}, {"B, A(x)/" WORK "a.py", "1"}},
        {false,
         {"Feedback Attachment(s)/b.py", "", WORK "a.py", "1"},
         {"B, A(x)/" WORK "a.py", "1"}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        char *store = directory_make_temporary(&error);
        Entry earlier = take_files(store, cases[i].stored, false);
        Entry submission = take_files(store, cases[i].download, true);
        string_replace(&earlier.name, submission.name);
        string_replace(&earlier.source, submission.source);
        earlier.from_class = true;
        assert_string_not_equal(earlier.fingerprint, submission.fingerprint);
        keep_stored_versions(store, &(Entries){&earlier, 1, 1}, &(Entries){&submission, 1, 1});
        assert_int_equal(string_equal(earlier.fingerprint, submission.fingerprint),
                         cases[i].is_kept);
        entry_free(&earlier);
        entry_free(&submission);
        tree_remove(store);
        free(store);
    }
}

TEST(any_bytes_give_a_valid_name_and_a_path_that_stays_inside)
{
    static const char *const pieces[] = {"/",    "..",   ".",    "a",  " ",
                                         "\xC3", "\xA9", "\033", "\r", "_1_"};
    for (uint64_t seed = 0; seed < 5000; seed++) {
        Text text = {0};
        for (uint64_t i = 0; i < seed % 150; i++)
            text_add(&text, pieces[scramble(seed << 8 | i) % COUNT_OF(pieces)]);
        char *name = entry_name_from(text_string(&text), text_string(&text));
        Error error;
        assert_true(entry_name_check(name, &error));
        char *path = file_name_normalize(text_string(&text));
        char *framed = string_format("/%s/", path && *path ? path : "a");
        assert_false(strstr(framed, "/../") || strstr(framed, "//") || strstr(framed, "/./"));
        free(framed);
        free(path);
        free(name);
        text_free(&text);
    }
}

TEST(java_is_outlined_past_comments_and_strings)
{
    JavaOutline outline =
        java_outline("/* package no; */ package a . b;\n"
                     "class Aid { char c = '}'; String s = \"\\\"{ void main\"; }\n"
                     "public final class Top { class In { void main() {} } }\n"
                     "class Start { public static void main(String... a) {} }");
    assert_string_equal(outline.package, "a.b");
    assert_string_equal(outline.public_class, "Top");
    assert_string_equal(outline.main_class, "Start");
    java_outline_free(&outline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_documented_fingerprints_hold),
        cmocka_unit_test(course_systems_names_are_taken_apart),
        cmocka_unit_test(an_entry_remembers_where_its_feedback_goes),
        cmocka_unit_test(a_time_is_read_in_its_zone_or_else_in_ours),
        cmocka_unit_test(a_mark_stays_where_the_program_asks_for_it),
        cmocka_unit_test(the_later_upload_of_an_engine_gets_its_name),
        cmocka_unit_test(restoring_names_never_merges_two_files),
        cmocka_unit_test(a_name_outlasts_clashes_that_come_and_go),
        cmocka_unit_test(a_reupload_gets_its_name_back),
        cmocka_unit_test(an_upload_that_is_only_read_better_is_no_new_version),
        cmocka_unit_test(any_bytes_give_a_valid_name_and_a_path_that_stays_inside),
        cmocka_unit_test(java_is_outlined_past_comments_and_strings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
