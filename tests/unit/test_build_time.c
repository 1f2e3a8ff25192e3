/* The limit on a build's time. */
#include "support/testing.h"

#include <unistd.h>

#include "builder/build_queue.h"
#include "builder/step.h"
#include "intake/intake.h"
#include "os/files.h"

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
    put_file(source, "Makefile", makefile);
    Entry entry;
    assert_true(intake_argument(store, source, &entry, &(Strings){0}, &error));
    uv_loop_t loop;
    uv_loop_init(&loop);
    Settings settings = settings_preset(compiled_games[0]);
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
        cmocka_unit_test(a_build_pays_for_its_work_and_its_sleep_but_not_for_the_host),
        cmocka_unit_test(a_build_that_never_ends_forfeits),
        cmocka_unit_test(closing_the_builder_abandons_a_build),
    };
    return cmocka_run_group_tests(tests, link_warden, NULL);
}
