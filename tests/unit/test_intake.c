/* Names, fingerprints, the quiet period, and the limit on a build's time. */
#include "support/testing.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "builder/build_queue.h"
#include "builder/step.h"
#include "intake/class.h"
#include "intake/entry_name.h"
#include "intake/identical.h"
#include "intake/intake.h"
#include "intake/stored_names.h"
#include "intake/stored_versions.h"
#include "intake/submission_name.h"
#include "intake/written_time.h"
#include "os/files.h"
#include "os/now.h"
#include "submission/disk_tree.h"
#include "submission/file_name.h"
#include "submission/reupload.h"
#include "submission/source_scan.h"

static void put(const char *root, const char *path, const char *text)
{
    Error error;
    File file = {.path = (char *)path, .bytes = {(char *)text, strlen(text), 0}};
    assert_true(disk_tree_write(root, &file, 0644, &error));
}

static void assert_owned_equal(char *owned, const char *expected)
{
    assert_string_equal(owned ? owned : "NULL", expected);
    free(owned);
}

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
        put(folder, *files, "ready");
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
        put(folder, files[0], files[1]);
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

TEST(a_file_that_changed_since_it_was_listed_is_not_read)
{
    Error error;
    char *root = directory_make_temporary(&error);
    put(root, "a.py", "half");
    Files listed = {0};
    assert_true(disk_tree_list(root, NULL, 10, &listed, &error));
    put(root, "a.py", "half and half");
    assert_int_equal(disk_tree_read(root, listed.items, &listed.items->bytes, &error),
                     READ_CHANGED);
    files_free(&listed);
    tree_remove(root);
    free(root);
}

TEST(an_upload_under_way_holds_up_nobody_else)
{
    Error error;
    char *class = directory_make_temporary(&error);
    char *store = directory_make_temporary(&error);
    put(class, "settled.py", "1");
    put(class, "uploading/deep/a.py", "2");
    /* A change time cannot be set, so this waits for a real gap, and repeats if it was slow. */
    Nanos settled_at = time_of_day();
    for (Nanos gap = 200 * MILLISECOND;; gap *= 2) {
        nanosleep(&(struct timespec){gap / SECOND, gap % SECOND}, NULL);
        Nanos start = time_of_day();
        Nanos quiet = (start - settled_at) / 2;
        put(class, "uploading/deep/b.py", "3");
        Entries entries = {0};
        Strings notes = {0};
        Unsettled unsettled = {0};
        assert_true(
            intake_class_settled(store, class, quiet, &entries, &notes, &unsettled, &error));
        bool was_quick = time_of_day() - start < quiet / 2;
        assert_non_null(entries_find(&entries, "settled"));
        if (was_quick) {
            assert_int_equal(entries.count, 1);
            assert_true(strings_contain(&unsettled.names, "uploading"));
        }
        entries_free(&entries);
        strings_free(&notes);
        strings_free(&unsettled.names);
        if (was_quick)
            break;
    }
    tree_remove(class);
    tree_remove(store);
    free(class);
    free(store);
}

/* Returns whether all of the class had settled. */
static bool take_after_a_pause(const char *store, const char *class, Entries *entries)
{
    Error error;
    Strings notes = {0};
    Unsettled unsettled = {0};
    nanosleep(&(struct timespec){0, 30 * MILLISECOND}, NULL);
    assert_true(
        intake_class_settled(store, class, 20 * MILLISECOND, entries, &notes, &unsettled, &error));
    bool is_settled = !unsettled.whole_class && unsettled.names.count == 0;
    strings_free(&notes);
    strings_free(&unsettled.names);
    return is_settled;
}

static char *fingerprint_once_settled(const char *store, const char *class)
{
    Entries entries = {0};
    assert_true(take_after_a_pause(store, class, &entries));
    assert_int_equal(entries.count, 1);
    char *copy = string_format("%s/entries/%s/a.py", store, entries.items[0].fingerprint);
    assert_true(path_exists(copy));
    char *fingerprint = string_copy(entries.items[0].fingerprint);
    free(copy);
    entries_free(&entries);
    return fingerprint;
}

TEST(a_watched_file_is_read_again_when_only_its_bytes_differ)
{
    Error error;
    char *class = directory_make_temporary(&error);
    char *store = directory_make_temporary(&error);
    char *copies = path_join(store, "entries");
    put(class, "a.py", "1");
    char *first = fingerprint_once_settled(store, class);
    assert_owned_equal(fingerprint_once_settled(store, class), first);
    tree_remove(copies);
    assert_owned_equal(fingerprint_once_settled(store, class), first);
    put(class, "a.py", "2");
    char *second = fingerprint_once_settled(store, class);
    assert_string_not_equal(first, second);
    tree_remove(class);
    tree_remove(store);
    char *owned[] = {class, store, copies, first, second};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}

static bool is_held_back(const char *store, const char *class)
{
    Entries entries = {0};
    bool is_unsettled = !take_after_a_pause(store, class, &entries);
    assert_int_equal(entries.count, !is_unsettled);
    entries_free(&entries);
    return is_unsettled;
}

TEST(a_stalled_upload_waits_until_its_writer_closes_it)
{
    Error error;
    char *class = directory_make_temporary(&error);
    char *store = directory_make_temporary(&error);
    char *path = path_join(class, "a.py");
    put(class, "a.py", "the first half");
    FILE *reader = fopen(path, "r");
    FILE *writer = fopen(path, "a");
    assert_true(is_held_back(store, class));
    assert_true(is_held_back(store, path)); /* as a class's archive would be */
    fclose(writer);
    assert_false(is_held_back(store, class));
    fclose(reader);
    tree_remove(class);
    tree_remove(store);
    char *owned[] = {class, store, path};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}

TEST(a_build_pays_for_its_work_and_its_sleep_but_not_for_the_host)
{
    Nanos look = 250 * MILLISECOND;
    assert_int_equal(step_charge(look, look, true), look);
    assert_int_equal(step_charge(look, 0, false), look);
    assert_int_equal(step_charge(look, look / 10, true), look / 10);
    assert_in_range(step_charge(HOUR, 0, false), look, 2 * look);
    assert_in_range(step_charge(look, 0, true), 1, look / 20);
}

static void keep_program(void *owner, const Entry *entry, Program *program, const Error *error)
{
    (void)entry;
    if (!program)
        fail_msg("%s", error->message);
    else
        *(Program *)owner = *program;
}

static Program build_makefile(const char *makefile, bool abandons)
{
    Error error;
    char *source = directory_make_temporary(&error);
    char *store = directory_make_temporary(&error);
    put(source, "Makefile", makefile);
    Entry entry;
    assert_true(intake_argument(store, source, &entry, &(Strings){0}, &error));
    uv_loop_t loop;
    uv_loop_init(&loop);
    Settings settings = settings_preset(all_games[0]);
    Program program = {0};
    BuildQueue *queue = build_queue_open(&loop, store, &settings, 2, keep_program, &program);
    build_queue_set_time_limit(queue, abandons ? HOUR : 300 * MILLISECOND);
    build_queue_add(queue, &entry);
    uv_run(&loop, abandons ? UV_RUN_ONCE : UV_RUN_DEFAULT);
    build_queue_close(queue);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
    entry_free(&entry);
    tree_remove(source);
    tree_remove(store);
    free(source);
    free(store);
    return program;
}

TEST(a_build_that_never_ends_forfeits)
{
    static const char *const makefiles[] = {"all:\n\tsleep 1000\n", "all:\n\tyes\n"};
    for (size_t i = 0; i < COUNT_OF(makefiles); i++) {
        Program program = build_makefile(makefiles[i], false);
        assert_string_equal(program.broken.cause, "build_timeout");
        assert_in_range(strlen(program.broken.evidence), 0, 1500);
        program_free(&program);
    }
}

TEST(closing_the_builder_abandons_a_build)
{
    assert_null(build_makefile("all:\n\tsleep 1000\n", true).language);
}

/* The builder looks for the warden beside the running program. */
static int link_warden(void **state)
{
    (void)state;
    char *path = path_join(programs_directory(), "engine-warden");
    bool is_there = symlink("../bin/engine-warden", path) == 0 || path_exists(path);
    free(path);
    return is_there ? 0 : -1;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_documented_fingerprints_hold),
        cmocka_unit_test(course_systems_names_are_taken_apart),
        cmocka_unit_test(a_time_is_read_in_its_zone_or_else_in_ours),
        cmocka_unit_test(a_mark_stays_where_the_program_asks_for_it),
        cmocka_unit_test(the_later_upload_of_an_engine_gets_its_name),
        cmocka_unit_test(restoring_names_never_merges_two_files),
        cmocka_unit_test(a_name_outlasts_clashes_that_come_and_go),
        cmocka_unit_test(a_reupload_gets_its_name_back),
        cmocka_unit_test(an_upload_that_is_only_read_better_is_no_new_version),
        cmocka_unit_test(any_bytes_give_a_valid_name_and_a_path_that_stays_inside),
        cmocka_unit_test(java_is_outlined_past_comments_and_strings),
        cmocka_unit_test(a_file_that_changed_since_it_was_listed_is_not_read),
        cmocka_unit_test(an_upload_under_way_holds_up_nobody_else),
        cmocka_unit_test(a_watched_file_is_read_again_when_only_its_bytes_differ),
        cmocka_unit_test(a_stalled_upload_waits_until_its_writer_closes_it),
        cmocka_unit_test(a_build_pays_for_its_work_and_its_sleep_but_not_for_the_host),
        cmocka_unit_test(a_build_that_never_ends_forfeits),
        cmocka_unit_test(closing_the_builder_abandons_a_build),
    };
    return cmocka_run_group_tests(tests, link_warden, NULL);
}
