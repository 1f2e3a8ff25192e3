#include "cli/grade/remarks.h"

#include <stdlib.h>

#include "base/words.h"
#include "cli/fault_summary.h"
#include "intake/identical.h"
#include "store/stored_game.h"

enum { MOST_MISTAKES = 6, EXAMPLES = 3 };

typedef struct {
    uint64_t key;
    const Grade *example;
    Strings names;
} CommonMistake;

typedef LIST_OF(CommonMistake) CommonMistakes;

/* Equal for entries that made the same mistake, and 0 for none. */
static uint64_t mistake_key(const Grade *grade)
{
    if (grade->fault_kinds.count > 0)
        return (uint64_t)grade->fault_kinds.items[0].reason << 32 |
               grade->fault_kinds.items[0].cause;
    int level = grade_first_wrong_level(grade);
    return level > 0 && grade_suggests_a_bug(grade) ? DEEPEST_LEVEL + 1 : (uint64_t)level;
}

static void count_mistake(CommonMistakes *mistakes, const Grade *grade)
{
    uint64_t key = mistake_key(grade);
    if (key == 0 || grade->unplayed > 0)
        return;
    size_t place = 0;
    while (place < mistakes->count && mistakes->items[place].key != key)
        place++;
    if (place == mistakes->count)
        LIST_ADD(mistakes, (CommonMistake){.key = key, .example = grade});
    strings_add(&mistakes->items[place].names, grade->entry->name);
}

static int compare_mistakes(const void *left, const void *right)
{
    const CommonMistake *a = left;
    const CommonMistake *b = right;
    if (a->names.count != b->names.count)
        return a->names.count < b->names.count ? 1 : -1;
    return (a->key > b->key) - (a->key < b->key);
}

static void describe_fault(const Folder *folder, const FaultKind *kind, Text *out)
{
    ReplayedGame replay;
    RecordedFault fault;
    Error ignored;
    text_add(out, reason_title(kind->reason));
    if (stored_game_read(folder, &kind->example, &replay, &ignored) &&
        replayed_game_fault(&replay, kind->seat, &fault))
        text_format(out, " (%s). %.*s", fault.cause, (int)sentence_length(fault.detail),
                    fault.detail);
    replayed_game_free(&replay);
}

static char *describe_mistake(const Folder *folder, const CommonMistake *mistake)
{
    const Grade *example = mistake->example;
    const Strings *names = &mistake->names;
    int level = grade_first_wrong_level(example);
    Text out = {0};
    text_format(&out, "%zu %s (", names->count, names->count == 1 ? "entry" : "entries");
    for (size_t i = 0; i < names->count && i < EXAMPLES; i++)
        text_format(&out, "%s%s", i ? ", " : "", names->items[i]);
    text_add(&out, names->count > EXAMPLES ? ", ...): " : "): ");
    if (example->fault_kinds.count > 0)
        describe_fault(folder, &example->fault_kinds.items[0], &out);
    else if (grade_suggests_a_bug(example))
        text_add(&out, "A bug in the search: it misses some positions that it is deep enough for.");
    else if (level == 1)
        text_add(&out, "No search: it does not take a win.");
    else
        text_format(&out, "Too shallow: it does not see %d plies ahead.", level);
    return text_take(&out);
}

Strings remarks_on_mistakes(const Folder *folder, const Grades *grades)
{
    CommonMistakes mistakes = {0};
    for (size_t i = 0; i < grades->rows.count; i++)
        count_mistake(&mistakes, &grades->rows.items[i]);
    LIST_SORT(&mistakes, compare_mistakes);
    Strings lines = {0};
    for (size_t i = 0; i < mistakes.count; i++) {
        if (i < MOST_MISTAKES)
            strings_add_owned(&lines, describe_mistake(folder, &mistakes.items[i]));
        strings_free(&mistakes.items[i].names);
    }
    free(mistakes.items);
    return lines;
}

static bool never_started(const Grades *grades, const Grade *grade)
{
    (void)grades;
    return grade->fault_kinds.count > 0 && grade->fault_kinds.items[0].reason == REASON_NO_START;
}

static bool is_right_but_faults(const Grades *grades, const Grade *grade)
{
    (void)grades;
    return grade->fault_kinds.count > 0 && grade->answers.count > (size_t)grade->exam_faults &&
           grade_first_wrong_level(grade) == 0;
}

static bool searches_but_loses(const Grades *grades, const Grade *grade)
{
    bool has_passed = grade->answers.count > 0 && grade_first_wrong_level(grade) == 0;
    for (size_t i = 0;
         has_passed && grade->fault_kinds.count == 0 && i < grades->rubric->parts.count; i++)
        if (grade->parts[i].points < 0.75 * grades->rubric->parts.items[i].points)
            return true;
    return false;
}

/* As a search by random playouts does, which the exam makes no promise for. */
static bool wins_but_misses(const Grades *grades, const Grade *grade)
{
    bool has_games = false;
    for (size_t i = 0; i < grades->rubric->parts.count; i++) {
        has_games |= grades->opponents[i] != NULL;
        if (grades->opponents[i] && grade->parts[i].points < grades->rubric->parts.items[i].points)
            return false;
    }
    return has_games && grade_suggests_a_bug(grade);
}

static const struct {
    bool (*applies)(const Grades *grades, const Grade *grade);
    const char *words;
} oddities[] = {
    {never_started, "Did not start, so a small slip may hide a good search"},
    {is_right_but_faults,
     "Gave no wrong answer in the exam, but crashed, ran out of time or the like"},
    {searches_but_loses,
     "Passed the exam but lost many games, so check the evaluation and its sign"},
    {wins_but_misses, "Won enough games but missed some of the exam: a small bug, or not minimax"},
};

static void add_list(const char *words, const Strings *names, const char *between, Strings *lines)
{
    char *list = strings_join(names, between);
    if (names->count > 0)
        strings_add_owned(lines, string_format("%s: %s", words, list));
    free(list);
}

static bool is_lateness_unknown(const Grades *grades)
{
    for (size_t i = 0; i < grades->rows.count; i++)
        if (string_equal(grades->rows.items[i].entry->course_system, "canvas"))
            return false;
    return grades->rubric->late > 0;
}

Strings remarks_on_oddities(const char *store, const Grades *grades, const MarksReport *marks)
{
    Strings lines = {0};
    for (size_t i = 0; i < COUNT_OF(oddities); i++) {
        Strings names = {0};
        for (size_t k = 0; k < grades->rows.count; k++)
            if (grades->rows.items[k].unplayed == 0 &&
                oddities[i].applies(grades, &grades->rows.items[k]))
                strings_add(&names, grades->rows.items[k].entry->name);
        add_list(oddities[i].words, &names, ", ", &lines);
        strings_free(&names);
    }
    if (is_lateness_unknown(grades))
        strings_add(
            &lines,
            "Nothing was taken off for being late: only a download from Canvas says who was.");
    find_identical(store, &grades->tournament->entries, &lines);
    add_list("Graded as having handed nothing in. If one was in a team, say so with --teams",
             &marks->missing, "; ", &lines);
    add_list("Had another grade in the export, which is replaced", &marks->replaced, "; ", &lines);
    add_list("Handed nothing in, and keep the grade that the export has", &marks->kept, "; ",
             &lines);
    add_list("Excused, and left so", &marks->excused, "; ", &lines);
    return lines;
}
