/* Which failures the host may have caused. */
#include "support/testing.h"

#include "player/complaints.h"
#include "player/doubt.h"

TEST(each_languages_complaint_is_heard)
{
    assert_true(output_complains_of("x\nOSError: [Errno 28] No space left", RESOURCE_DISK));
    assert_true(output_complains_of("write a.o: no space left on device\n", RESOURCE_DISK));
    assert_true(output_complains_of("Error: spawn sh EAGAIN\n  code: 'EAGAIN'", RESOURCE_TASKS));
    assert_true(output_complains_of("gcc: fatal error: Killed signal", RESOURCE_MEMORY));
    assert_true(output_complains_of("compile: signal: killed\n", RESOURCE_MEMORY));
    assert_true(output_complains_of("  1 | puts(\"out of memory\")\ncc1: out of memory\n",
                                    RESOURCE_MEMORY));
}

TEST(a_students_own_words_are_no_complaint)
{
    assert_false(output_complains("pieces killed: 3\nNameError: moveAgain\n"));
    assert_false(output_complains("a.c:3: error: x\n    3 | puts(x, \"out of memory\");\n"));
    assert_false(output_complains("A.java:3: error: x\n  catch (OutOfMemoryError e)\n  ^\n"));
    assert_false(output_complains("a.c:1: error: 'ENOMEM' undeclared, and ‘bad_alloc’ too"));
}

static Doubt doubt_after(const char *output, bool has_full_heap)
{
    return doubt_about(&(Incident){.program = &(Program){0},
                                   .process_exit = &(ProcessExit){.code = 1},
                                   .output = output,
                                   .has_full_heap = has_full_heap,
                                   .allowed = demand_of_game(512 * MIB, 0)});
}

TEST(a_full_heap_is_no_sign_that_the_machine_lacks_memory)
{
    const char *output = "java.lang.OutOfMemoryError: Java heap space";
    assert_int_equal(doubt_after(output, false).host, HOST_SUSPECTED);
    Doubt doubt = doubt_after(output, true);
    assert_int_equal(doubt.host, HOST_POSSIBLE);
    assert_int_equal(doubt.asked.amounts[RESOURCE_MEMORY], 0);
    assert_in_range(doubt.asked.amounts[RESOURCE_ADDRESS_SPACE], GIB, 4 * GIB);
}

TEST(a_limit_is_named_though_it_has_passed_by_the_last_try)
{
    const Doubt healthy = {.host = HOST_SUSPECTED};
    Doubt doubts[] = {healthy, healthy, healthy};
    doubts[1].asked.amounts[RESOURCE_OPEN_FILES] = INT64_MAX;
    Tries tries = {0};
    assert_int_equal(doubt_settle(&doubts[0], &tries), NEEDS_ANOTHER_TRY);
    assert_int_equal(doubt_settle(&doubts[1], &tries), NEEDS_ANOTHER_TRY);
    assert_int_equal(doubt_settle(&doubts[2], &tries), HOST_HAS_FAILED);
    assert_contains(doubts[2].trouble.message, "ulimit -n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_languages_complaint_is_heard),
        cmocka_unit_test(a_students_own_words_are_no_complaint),
        cmocka_unit_test(a_full_heap_is_no_sign_that_the_machine_lacks_memory),
        cmocka_unit_test(a_limit_is_named_though_it_has_passed_by_the_last_try),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
