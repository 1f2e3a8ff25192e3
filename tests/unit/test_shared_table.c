#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "link4/solver/solver.h"
#include "link4/solver/table.h"
#include "rules/link4.h"
#include "run/solver_engine.h"

/* The nodes that a new solver needs, when it is offered that file as its table. */
static uint64_t nodes_with(int descriptor, Value *value)
{
    History history = line_after(&link4_game, NULL, "34431625");
    Solver *solver = solver_create(6, 6, MIB);
    char *path = string_format("/proc/self/fd/%d", descriptor);
    solver_share_table(solver, path);
    *value = solver_value(solver, &history.position, SOLVER_NO_DEADLINE);
    uint64_t nodes = solver_nodes(solver);
    solver_destroy(solver);
    free(path);
    return nodes;
}

TEST(a_solver_has_what_another_has_learned)
{
    Value alone;
    Value first;
    Value second;
    int table = solver_table_open();
    assert_true(nodes_with(-1, &alone) > 100);
    assert_true(nodes_with(table, &first) > 100);
    assert_int_equal(nodes_with(table, &second), 0);
    assert_true(value_compare(alone, first) == 0 && value_compare(alone, second) == 0);
    close(table);
}

TEST(an_ordinary_file_is_never_used_as_a_table)
{
    FILE *file = tmpfile();
    assert_int_equal(ftruncate(fileno(file), MIB), 0);
    Value value;
    uint64_t nodes = nodes_with(fileno(file), &value);
    assert_int_equal(nodes_with(fileno(file), &value), nodes);
    fclose(file);
}

TEST(a_slot_that_two_wrote_at_once_has_no_key)
{
    Table one = table_create(sizeof(Bucket));
    Table other = table_create(sizeof(Bucket));
    table_store(&one, 5, 1, 3, 1);
    table_store(&other, 6, 1, 7, 1);
    assert_int_equal(table_find(&one, 5).low, 3);
    one.buckets->bounds[0] = other.buckets->bounds[0];
    assert_int_equal(table_find(&one, 5).low, -SCORE_LIMIT);
    assert_int_equal(table_find(&one, 6).low, -SCORE_LIMIT);
    table_destroy(&one);
    table_destroy(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solver_has_what_another_has_learned),
        cmocka_unit_test(an_ordinary_file_is_never_used_as_a_table),
        cmocka_unit_test(a_slot_that_two_wrote_at_once_has_no_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
