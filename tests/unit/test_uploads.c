/* Files that are still being written while a class is read. */
#include "support/testing.h"

#include <stdio.h>
#include <time.h>

#include "intake/class.h"
#include "os/files.h"
#include "os/now.h"
#include "submission/disk_tree.h"

TEST(a_file_that_changed_since_it_was_listed_is_not_read)
{
    Error error;
    char *root = directory_make_temporary(&error);
    put_file(root, "a.py", "half");
    Files listed = {0};
    assert_true(disk_tree_list(root, NULL, 10, &listed, &error));
    put_file(root, "a.py", "half and half");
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
    put_file(class, "settled.py", "1");
    put_file(class, "uploading/deep/a.py", "2");
    /* A change time cannot be set, so this waits for a real gap, and repeats if it was slow. */
    Nanos settled_at = time_of_day();
    for (Nanos gap = 200 * MILLISECOND;; gap *= 2) {
        nanosleep(&(struct timespec){gap / SECOND, gap % SECOND}, NULL);
        Nanos start = time_of_day();
        Nanos quiet = (start - settled_at) / 2;
        put_file(class, "uploading/deep/b.py", "3");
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
    put_file(class, "a.py", "1");
    char *first = fingerprint_once_settled(store, class);
    assert_owned_equal(fingerprint_once_settled(store, class), first);
    tree_remove(copies);
    assert_owned_equal(fingerprint_once_settled(store, class), first);
    put_file(class, "a.py", "2");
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
    put_file(class, "a.py", "the first half");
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_changed_since_it_was_listed_is_not_read),
        cmocka_unit_test(an_upload_under_way_holds_up_nobody_else),
        cmocka_unit_test(a_watched_file_is_read_again_when_only_its_bytes_differ),
        cmocka_unit_test(a_stalled_upload_waits_until_its_writer_closes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
