#include "support/testing.h"

#include "base/random.h"
#include "builder/choice.h"

enum { MOST = 6, CASES = 20000 };

/* Candidates, and what would come of trying each. */
typedef struct {
    Candidate items[MOST];
    CandidateState outcomes[MOST];
    size_t count;
} Case;

static Case random_case(Random *random)
{
    static const CandidateState outcomes[] = {CANDIDATE_BROKEN, CANDIDATE_SILENT,
                                              CANDIDATE_ANSWERED};
    Case made = {.count = 1 + (size_t)random_below(random, MOST)};
    for (size_t i = 0; i < made.count; i++) {
        made.items[i] = (Candidate){.role = ROLE_SOURCE,
                                    .ties_with_previous = i > 0 && random_below(random, 2),
                                    .seems_an_engine = random_below(random, 2)};
        made.outcomes[i] = outcomes[random_below(random, COUNT_OF(outcomes))];
    }
    return made;
}

static Choice try_all(Case *tried)
{
    Candidates candidates = {.items = tried->items, .count = tried->count};
    for (Candidate *next; (next = choice_next(&candidates));) {
        assert_int_equal(next->state, CANDIDATE_UNTRIED);
        next->state = tried->outcomes[next - tried->items];
    }
    return choice_make(&candidates);
}

TEST(the_likeliest_that_answers_plays_and_only_its_equal_is_a_rival)
{
    Random random = {1};
    for (int i = 0; i < CASES; i++) {
        Case tried = random_case(&random);
        Choice choice = try_all(&tried);
        size_t first = 0;
        while (first < tried.count && tried.outcomes[first] != CANDIDATE_ANSWERED)
            first++;
        if (first == tried.count)
            continue;
        size_t end = first + 1;
        bool has_rival = false;
        for (; end < tried.count && tried.items[end].ties_with_previous; end++)
            has_rival |= tried.outcomes[end] == CANDIDATE_ANSWERED;
        assert_ptr_equal(choice.chosen, &tried.items[first]);
        assert_int_equal(choice.rival != NULL, has_rival);
        for (; end < tried.count; end++)
            assert_int_equal(tried.items[end].state, CANDIDATE_UNTRIED);
    }
}

TEST(when_none_answers_the_student_hears_of_the_one_with_the_protocol)
{
    Case tried = {.items = {[1].seems_an_engine = true, [2].seems_an_engine = true},
                  .outcomes = {CANDIDATE_SILENT, CANDIDATE_BROKEN, CANDIDATE_SILENT},
                  .count = 3};
    assert_ptr_equal(try_all(&tried).chosen, &tried.items[1]);
}

TEST(an_old_program_does_not_play_for_an_engine_whose_compiler_is_missing)
{
    for (int is_engine = 0; is_engine <= 1; is_engine++) {
        Case tried = {.items = {{.role = ROLE_SOURCE},
                                {.role = ROLE_SOURCE, .seems_an_engine = is_engine},
                                {.role = ROLE_SOURCE}},
                      .outcomes = {CANDIDATE_SILENT, CANDIDATE_LACKS_TOOL, CANDIDATE_ANSWERED},
                      .count = 3};
        assert_int_equal(try_all(&tried).lacks_tool, is_engine);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_likeliest_that_answers_plays_and_only_its_equal_is_a_rival),
        cmocka_unit_test(when_none_answers_the_student_hears_of_the_one_with_the_protocol),
        cmocka_unit_test(an_old_program_does_not_play_for_an_engine_whose_compiler_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
