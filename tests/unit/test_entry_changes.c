/* The rules for who joins a tournament, who is replaced, and who leaves. */
#include "support/testing.h"

#include <stdio.h>

#include "run/entry_changes.h"

static RunOptions options;
static Tournament tournament;
static EntryChanges changes;
static Error error;
static Text said, listing;

static void hear(const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_format(&said, "%s\n", line);
}

/* From words such as "a:1 b:2", each a name and a fingerprint. */
static Entries submissions(const char *words)
{
    Entries entries = {0};
    char name[16];
    char fingerprint[16];
    for (int length = 0; sscanf(words, " %15[^:]:%15s%n", name, fingerprint, &length) == 2;
         words += length)
        entries_put(&entries, (Entry){.name = string_copy(name),
                                      .fingerprint = string_copy(fingerprint),
                                      .source = string_copy(name),
                                      .from_class = true});
    return entries;
}

static const char *listed(void)
{
    text_truncate(&listing, 0);
    for (size_t i = 0; i < tournament.entries.count; i++) {
        const Entry *entry = &tournament.entries.items[i];
        text_format(&listing, "%s%s:%s", i ? " " : "", entry->name,
                    entry->kind == ENTRY_FILES ? entry->fingerprint : entry->source);
    }
    return text_string(&listing);
}

static Entry *stored(const char *name)
{
    Entry *entry = entries_find(&tournament.entries, name);
    assert_non_null(entry);
    return entry;
}

static void name_entry(const char *argument, NamedAs as)
{
    LIST_ADD(&options.named, (NamedEntry){argument, as});
}

static void begin(void)
{
    assert_true(entry_changes_open(&changes, &options, &tournament, &error));
    entry_changes_drop(&changes, &(Entries){0});
    assert_true(entry_changes_add_named(&changes, NULL, &error));
}

static void add_class(const char *words)
{
    Entries entries = submissions(words);
    entry_changes_add_class(&changes, &entries);
}

static const char *report(void)
{
    entry_changes_report(&changes, true);
    return text_string(&said);
}

static int set_up(void **state)
{
    (void)state;
    static const Notifier notifier = {hear, hear, NULL};
    options = (RunOptions){.out = "no such folder", .notifier = &notifier};
    tournament = (Tournament){.rounds = 1, .entries = submissions("a:1 b:1")};
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    entry_changes_close(&changes);
    tournament_free(&tournament);
    free(options.named.items);
    free(options.drops.items);
    free(options.classes.items);
    text_free(&said);
    text_free(&listing);
    return 0;
}

TEST(the_same_class_again_changes_nothing)
{
    begin();
    add_class("a:1 b:1");
    assert_false(entry_changes_any(&changes));
    assert_string_equal(report(), "");
}

TEST(a_class_adds_and_replaces_but_drops_nobody)
{
    begin();
    add_class("b:2 c:1");
    assert_string_equal(listed(), "a:1 b:2 c:1");
    assert_true(entry_changes_any(&changes));
    assert_string_equal(
        report(), "Added: c\nReplaced by a changed version, whose games are played anew: b\n");
    assert_false(entry_changes_any(&changes));
}

TEST(a_new_version_keeps_its_student_and_not_the_old_build)
{
    for (size_t i = 0; i < 2; i++) {
        Entry *entry = &tournament.entries.items[i];
        entry->is_opponent = entry->late = true;
        entry->display_name = string_copy("On Roster");
        entry->student_id = string_copy("7");
        entry->course_system = string_copy("blackboard");
        students_add(&entry->submitters, &(Student){.account = "login"});
        entry->language = string_copy("c");
        entry->problem = string_copy("no main");
        entry->unknown_members = string_copy("\"later\":1");
    }
    begin();
    add_class("a:1 b:2");

    const Entry *changed = stored("b");
    assert_string_equal(changed->display_name, "On Roster");
    assert_string_equal(changed->student_id, "7");
    assert_string_equal(changed->course_system, "blackboard");
    assert_string_equal(changed->submitters.items[0].account, "login");
    assert_string_equal(changed->unknown_members, "\"later\":1");
    assert_true(changed->is_opponent && !changed->late && !changed->language && !changed->problem);
    assert_string_equal(stored("a")->problem, "no main");
}

TEST(a_download_says_anew_who_handed_it_in)
{
    stored("a")->student_id = string_copy("7");
    stored("a")->course_system = string_copy("blackboard");
    students_add(&stored("a")->submitters, &(Student){.account = "old"});
    begin();
    Entries entries = submissions("a:1");
    entries.items[0].course_system = string_copy("canvas");
    entry_changes_add_class(&changes, &entries);
    assert_string_equal(stored("a")->course_system, "canvas");
    assert_true(!stored("a")->student_id && stored("a")->submitters.count == 0);
}

TEST(a_dropped_entry_stays_out_although_the_class_has_it)
{
    LIST_ADD(&options.drops, "a");
    LIST_ADD(&options.drops, "gone");
    begin();
    add_class("a:2 b:1");
    assert_string_equal(listed(), "b:1");
    assert_contains(report(), "--drop gone: no stored entry");
    assert_contains(said.data, "Dropped: a\n");
}

TEST(a_submission_neither_displaces_one_of_ours_nor_is_lost)
{
    name_entry("@random", NAMED_PLAIN);
    begin();
    add_class("random:1");
    add_class("random:2");
    assert_string_equal(listed(), "a:1 b:1 random:random random-class:2");
}

TEST(replacing_a_version_that_was_named_by_hand_is_warned_of)
{
    stored("a")->from_class = false;
    begin();
    add_class("a:2 b:2");
    assert_contains(text_string(&said), "the class's version of a replaces");
    assert_null(strstr(said.data, "version of b"));
}

TEST(two_entries_of_one_name_are_refused_before_any_change)
{
    name_entry("x=@random", NAMED_PLAIN);
    name_entry("x=@best", NAMED_PLAIN);
    assert_false(entry_changes_open(&changes, &options, &tournament, &error));
    assert_int_equal(error.status, STATUS_USAGE);
    assert_string_equal(listed(), "a:1 b:1");
}

TEST(an_opponent_may_be_stored_or_come_with_the_class)
{
    LIST_ADD(&options.classes, ".");
    name_entry("a", NAMED_OPPONENT);
    name_entry("c", NAMED_OPPONENT);
    begin();
    assert_false(entry_changes_mark_opponents(&changes, &error));
    assert_contains(error.message, "--against c");
    add_class("c:1");
    assert_true(entry_changes_mark_opponents(&changes, &error));
    assert_true(stored("a")->is_opponent && !stored("b")->is_opponent && stored("c")->is_opponent);
}

TEST(a_watched_class_drops_who_left_but_not_who_is_uploading)
{
    name_entry("@best", NAMED_PLAIN);
    begin();
    Entries entries = submissions("c:1");
    Strings unsettled = {0};
    strings_add(&unsettled, "b");
    assert_true(entry_changes_replace_class(&changes, &entries, &unsettled, &error));
    strings_free(&unsettled);
    assert_string_equal(listed(), "b:1 best:best c:1");
}

TEST(a_watched_class_that_is_too_large_changes_nothing)
{
    begin();
    Text words = {0};
    for (int i = 0; i <= MAX_ENTRIES; i++)
        text_format(&words, "n%d:1 ", i);
    Entries entries = submissions(words.data);
    text_free(&words);
    assert_false(entry_changes_replace_class(&changes, &entries, &(Strings){0}, &error));
    assert_string_equal(listed(), "a:1 b:1");
    assert_false(entry_changes_any(&changes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_same_class_again_changes_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_class_adds_and_replaces_but_drops_nobody, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_new_version_keeps_its_student_and_not_the_old_build,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_download_says_anew_who_handed_it_in, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_dropped_entry_stays_out_although_the_class_has_it, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_submission_neither_displaces_one_of_ours_nor_is_lost,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(replacing_a_version_that_was_named_by_hand_is_warned_of,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(two_entries_of_one_name_are_refused_before_any_change,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_opponent_may_be_stored_or_come_with_the_class, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_watched_class_drops_who_left_but_not_who_is_uploading,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_watched_class_that_is_too_large_changes_nothing, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
