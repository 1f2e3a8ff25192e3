#include "support/testing.h"

#include <pthread.h>

#include "base/memory.h"
#include "os/files.h"

static void *ask_for_directory(void *barrier)
{
    pthread_barrier_wait(barrier);
    return string_copy(programs_directory());
}

TEST(threads_that_ask_at_once_all_find_our_folder)
{
    pthread_t threads[8];
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, COUNT_OF(threads));
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, ask_for_directory, &barrier), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *directory = NULL;
        pthread_join(threads[i], &directory);
        assert_string_equal(path_name(directory), "unit");
        free(directory);
    }
    pthread_barrier_destroy(&barrier);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_ask_at_once_all_find_our_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
