#include "grading/marks.h"

#include <stdlib.h>

Credit entry_credit(const Tournament *tournament, const Entry *entry)
{
    if (entry->match && entry->members.count > 0)
        return entry_is_guessed(entry) ? CREDIT_GUESSED : CREDIT_SETTLED;
    char *for_nobody = string_format("%s=", entry->name);
    bool is_nobodys =
        entry->kind != ENTRY_FILES || strings_contain(&tournament->matches, for_nobody);
    free(for_nobody);
    return is_nobodys ? CREDIT_NOBODYS : CREDIT_UNMATCHED;
}

static char *described(const Student *student)
{
    Text words = {0};
    student_describe(student, &words);
    return text_take(&words);
}

/* Namesakes with no ids are described alike, so they get it only if all of them are absent. */
bool missing_is_graded(const Grades *grades, const Student *student, const Strings *absent)
{
    const Students *missing = &grades->tournament->missing;
    char *words = described(student);
    int claimed = 0;
    for (size_t i = 0; i < missing->count; i++) {
        char *other = described(&missing->items[i]);
        claimed += string_equal(other, words);
        free(other);
    }
    for (size_t i = 0; i < absent->count; i++)
        claimed -= string_equal(absent->items[i], words);
    free(words);
    return grades->rubric->grades_missing && claimed == 0;
}

static char *comment_on(const Grades *grades, const Grade *grade)
{
    const Rubric *rubric = grades->rubric;
    Text out = {0};
    text_format(&out, "By the rubric, %s of %s", grade_label(grade->grade).text,
                grade_label(rubric->out_of).text);
    for (size_t i = 0; i < rubric->parts.count; i++) {
        char *title = part_title(grades, i);
        text_format(&out, "%s %s %s of %s", i ? ";" : ":", title,
                    grade_label(grade->parts[i].points).text,
                    grade_label(rubric->parts.items[i].points).text);
        free(title);
    }
    if (grade->late_penalty > 0)
        text_format(&out, "; %s off for being late", grade_label(grade->late_penalty).text);
    text_add_char(&out, '.');
    return text_take(&out);
}

static bool put(Gradebook *gradebook, const Mark *mark, MarksReport *report)
{
    MarkOutcome outcome = gradebook_put(gradebook, mark);
    Strings *lists[] = {[MARK_REPLACED] = &report->replaced,
                        [MARK_EXCUSED] = &report->excused,
                        [MARK_KEPT] = &report->kept,
                        [MARK_HAS_NO_ROW] = &report->without_row,
                        [MARK_LOCKED] = &report->locked};
    if (outcome != MARK_WRITTEN)
        strings_add_owned(lists[outcome], described(mark->student));
    bool is_written = outcome == MARK_WRITTEN || outcome == MARK_REPLACED;
    report->written += is_written;
    return is_written;
}

void marks_put(const Grades *grades, const Strings *absent, Gradebook *gradebook,
               MarksReport *report)
{
    const Rubric *rubric = grades->rubric;
    for (size_t i = 0; i < grades->rows.count; i++) {
        const Grade *grade = &grades->rows.items[i];
        const Students *members = &grade->entry->members;
        if (grade->unplayed > 0 || entry_credit(grades->tournament, grade->entry) != CREDIT_SETTLED)
            continue;
        char *comment = comment_on(grades, grade);
        for (size_t k = 0; k < members->count; k++)
            put(gradebook,
                &(Mark){&members->items[k], grade->grade, rubric->out_of, comment, false}, report);
        free(comment);
    }
    const Students *missing = &grades->tournament->missing;
    for (size_t i = 0; i < missing->count; i++) {
        Mark mark = {&missing->items[i], rubric->missing, rubric->out_of, "Nothing was handed in.",
                     true};
        if (missing_is_graded(grades, mark.student, absent) && put(gradebook, &mark, report))
            strings_add_owned(&report->missing, described(mark.student));
    }
}

void marks_report_free(MarksReport *report)
{
    strings_free(&report->missing);
    strings_free(&report->replaced);
    strings_free(&report->excused);
    strings_free(&report->kept);
    strings_free(&report->without_row);
    strings_free(&report->locked);
}
