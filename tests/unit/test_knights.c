#include <unistd.h>

#include "knights/tree.h"
#include "support/testing.h"

TEST(a_tree_does_not_grow_past_half_of_memory)
{
    /* Twice this many nodes need 56% of the memory, which malloc would promise. */
    int64_t nodes = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 100;
    if (nodes > INT32_MAX)
        skip();
    PuzzleTree full = {.count = (NodeId)nodes, .capacity = (NodeId)nodes};
    assert_false(tree_add(&full, (Board){0}, 0));
    assert_int_equal(full.count, nodes);
    tree_free(&full);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_tree_does_not_grow_past_half_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
