#include <errno.h>
#include <unistd.h>

#include "os/files.h"
#include "player/closed_path.h"
#include "player/guards.h"
#include "support/testing.h"

TEST(an_old_landlock_is_a_warning)
{
    Guards guards;
    Error error;
    setenv("REFEREE_LANDLOCK_ABI", "2", 1);
    assert_true(guards_try(&(GuardedPaths){0}, &guards, &error));
    assert_true(guards_hold(&guards, "landlock-files"));
    assert_false(guards_hold(&guards, "landlock-truncate"));
    assert_false(guards_hold(&guards, "landlock-signals"));
    assert_contains(guards.warning, "truncating");
    guards_free(&guards);
}

TEST(a_folder_that_engines_could_read_is_refused_however_it_is_spelled)
{
    Error error;
    char *folder = directory_make_temporary(&error);
    assert_int_equal(chdir(folder), 0);
    assert_int_equal(symlink("/usr/share", "link"), 0);
    static const char *const EXPOSED[] = {"/usr", "/usr/new/results", "link/new", "link/../new",
                                          "new/../link/new/./"};
    for (size_t i = 0; i < COUNT_OF(EXPOSED); i++) {
        assert_false(guards_check_private(EXPOSED[i], "results", NULL, &error));
        assert_int_equal(error.status, STATUS_USAGE);
        assert_contains(error.message, "beneath /usr,");
    }
    static const char *const PRIVATE[] = {".", "new/results", "/usr-new", "/usr/new/../../new"};
    for (size_t i = 0; i < COUNT_OF(PRIVATE); i++)
        assert_true(guards_check_private(PRIVATE[i], "results", NULL, &error));

    Strings also_readable = {0};
    strings_add(&also_readable, folder);
    assert_false(guards_check_private("new/class", "class", &also_readable, &error));
    strings_free(&also_readable);
    tree_remove(folder);
    free(folder);
}

static void expect_advice(const Program *program, const char *path, const char *words)
{
    char *output = string_format("%s: Permission denied", path);
    char *advice = closed_path_advice(program, output);
    if (words)
        assert_contains(advice, words);
    else
        assert_null(advice);
    free(advice);
    free(output);
}

TEST(a_denied_path_is_named_only_in_this_machines_words)
{
    static const char *const CASES[][3] = {
        /* The folder, whether to make it, and the advice. */
        {"library", "yes", "/library"},
        {"made up by the engine", NULL, NULL},
        {"own/data", "yes", NULL},
        {"home/late-uploader", "yes", "--allow-read PATH"},
        {"$odd", "yes", "--allow-read PATH"},
    };
    Error error;
    char *folder = directory_make_temporary(&error);
    setenv("HOME", "/nowhere", 1);
    Program program = {.directory = path_join(folder, "own")};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char *path = path_join(folder, CASES[i][0]);
        assert_true(!CASES[i][1] || directory_make(path, &error));
        expect_advice(&program, path, CASES[i][2]);
        free(path);
    }
    expect_advice(&program, "/usr/bin", NULL);
    program_free(&program);
    tree_remove(folder);
    free(folder);
}

/* The probe is looked for beside the running program. */
static int link_warden(void **state)
{
    (void)state;
    char *path = path_join(programs_directory(), "engine-warden");
    bool linked = symlink("../bin/engine-warden", path) == 0 || errno == EEXIST;
    free(path);
    return linked ? 0 : -1;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_old_landlock_is_a_warning),
        cmocka_unit_test(a_folder_that_engines_could_read_is_refused_however_it_is_spelled),
        cmocka_unit_test(a_denied_path_is_named_only_in_this_machines_words),
    };
    return cmocka_run_group_tests(tests, link_warden, NULL);
}
