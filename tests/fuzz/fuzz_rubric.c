/* A rubric: what is taken can be graded by, a refusal says why, and Windows changes neither. */
#include "fuzz.h"
#include "grading/rubric.h"
#include "tournament/exam.h"

static void check_rubric(const Rubric *rubric)
{
    MUST(rubric->out_of > 0 && rubric->games > 0 && rubric->games % 2 == 0);
    MUST(rubric->late >= 0 && rubric->late <= 1);
    MUST(rubric->missing >= 0 && rubric->missing <= rubric->out_of);
    MUST(rubric->parts.count <= MAX_PARTS);
    for (size_t i = 0; i < rubric->parts.count; i++) {
        const Part *part = &rubric->parts.items[i];
        MUST(part->points >= 0 && part->points <= rubric->out_of);
        if (part->kind == PART_LOOKAHEAD)
            MUST(part->plies >= 1 && part->plies <= DEEPEST_LEVEL && part->positions >= 1);
        if (part->kind == PART_OPPONENT)
            MUST(*part->entry && part->target > 0 && part->target <= 1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Rubric rubric;
    Error error = {0};
    bool is_read = rubric_read((const char *)data, size, &rubric, &error);
    if (is_read)
        check_rubric(&rubric);
    else
        MUST(says_why(&error));

    Text saved = {0};
    if (add_as_windows_saves_it(&saved, data, size)) {
        Rubric again;
        MUST(rubric_read(saved.data, saved.length, &again, &error) == is_read);
        MUST(again.out_of == rubric.out_of);
        rubric_free(&again);
    }
    text_free(&saved);
    rubric_free(&rubric);
    return 0;
}
