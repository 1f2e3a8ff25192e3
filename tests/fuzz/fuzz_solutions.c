/* The solver's answer, or a line of solved.txt: what is taken is stored and read back unchanged. */
#include "analysis/solutions.h"
#include "fuzz.h"

static void must_read_back(const Solution *solution)
{
    MUST(*solution->move ? is_move_word(solution->move) : solution->value.kind == VALUE_UNKNOWN);
    Text line = {0};
    Solutions again = {0};
    solution_write_line(1, solution, &line);
    solutions_add_line(&again, line.data, line.length - 1);
    Solution read = solutions_get(&again, 1);
    MUST(again.all.count == 1 && value_compare(read.value, solution->value) == 0);
    MUST(string_equal(read.move, solution->move));
    MUST(read.safe_plies == solution->safe_plies && read.tried_ms == solution->tried_ms);
    solutions_free(&again);
    text_free(&line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *answer = argument_of(data, size);
    Solution solution;
    if (solution_parse(answer, &solution))
        must_read_back(&solution);
    free(answer);

    Solutions stored = {0};
    solutions_add_line(&stored, (const char *)data, size);
    if (stored.all.count > 0)
        must_read_back(&stored.all.items[0]);
    solutions_free(&stored);
    return 0;
}
