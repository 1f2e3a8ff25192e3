#include "run/grading_setup.h"

#include <stdlib.h>
#include <sys/param.h>

#include "os/files.h"
#include "run/exam_client.h"
#include "tournament/folder_paths.h"

enum { FEWEST_QUESTIONS = 4 }; /* with fewer, a guess passes a level too often */

/* Else the class would be graded by the default rubric, or be credited to nobody. */
static bool check_copy(const RunOptions *options, const char *name, const char *option,
                       bool is_given, Error *error)
{
    return is_given || path_exists_in(options->out, name) ||
           fail_usage(error, "%s has lost its %s. Give it to `referee grade` again, with %s",
                      options->out, name, option);
}

static bool check_stored(const RunOptions *options, const Grading *grading, Error *error)
{
    return check_copy(options, RUBRIC_FILE, "--rubric",
                      options->grading && options->grading->rubric_path, error) &&
           (!grading->roster_ending ||
            check_copy(options, ROSTER_FILE, "--roster", options->roster, error));
}

static bool check_new(const RunOptions *options, Error *error)
{
    return !options->roster || !path_holds(options->out, options->roster) ||
           fail_usage(
               error,
               "--out holds the roster, which the gradebook could replace. Name a new folder");
}

bool grading_check_folder(const RunOptions *options, Folder *folder, Error *error)
{
    bool *is_for_grades = &folder->tournament.grading.is_on;
    if (folder->is_new) {
        *is_for_grades = options->grading != NULL;
        return !options->grading || check_new(options, error);
    }
    if (!options->game || *is_for_grades == (options->grading != NULL))
        return !*is_for_grades || check_stored(options, &folder->tournament.grading, error);
    if (*is_for_grades)
        return fail_usage(error,
                          "%s holds grades. To go on with them, use `referee grade`; for a "
                          "tournament, name another folder with --out",
                          folder->path);
    return fail_usage(error,
                      "%s holds a tournament, whose openings are no secret. Name another folder "
                      "for the grades with --out",
                      folder->path);
}

bool grading_check_entries(const Entries *entries, Error *error)
{
    for (size_t i = 0; i < entries->count; i++)
        if (!entries->items[i].is_opponent)
            return true;
    return fail_usage(error, "there is nobody to grade. Name an entry, or give the course system's "
                             "download with --class");
}

static bool check_openings(const Tournament *tournament, Error *error)
{
    if (strings_contain(&tournament->given_openings, ""))
        return fail_usage(error, "--openings has the initial position, from which games can be "
                                 "learned by heart. Take out the line with `-`");
    return !strings_contain(&tournament->openings, "") ||
           fail_usage(error, "with these options the game is too short for secret openings. Make "
                             "it longer with --set");
}

/* Students who are not in the new download would be graded for the last assignment's program. */
static bool check_same_assignment(const EntryChanges *changes, const char *heading, Error *error)
{
    const RunOptions *options = changes->options;
    const char *stored = changes->tournament->grading.column;
    if (!stored || options->classes.count == 0)
        return true;
    char *before = options->grading->find_heading(&changes->students.roster.bytes, stored,
                                                  &changes->tournament->entries, error);
    bool is_same = string_equal(before, heading);
    free(before);
    return is_same ||
           fail_usage(error,
                      "%s holds the grades for '%.200s'. For another assignment, name a new folder "
                      "with --out. To put these grades into '%.200s', leave out --class",
                      options->out, stored, heading);
}

static bool take_column(const EntryChanges *changes, Error *error)
{
    const RunOptions *options = changes->options;
    Grading *grading = &changes->tournament->grading;
    const SheetFile *roster = &changes->students.roster;
    const char *column = options->grading->column ?: grading->column;
    if (options->roster)
        string_replace(&grading->roster_ending, strrchr(path_name(options->roster), '.') ?: ".csv");
    if (!column)
        return true;
    if (!roster->path)
        return fail_usage(error, "--column names a column of the gradebook's export. Give that "
                                 "file with --roster");
    char *heading = options->grading->find_heading(&roster->bytes, column,
                                                   &changes->tournament->entries, error);
    bool is_fine = heading && check_same_assignment(changes, heading, error);
    free(heading);
    if (is_fine && options->grading->column)
        string_replace(&grading->column, options->grading->column);
    return is_fine;
}

/* Moves the questions of one level that `to` has room for, unless they are too few. */
static void move_level(Exam *from, int level, Exam *to)
{
    int room = to->positions;
    if (exam_level_size(from, level) < (size_t)MIN(room, FEWEST_QUESTIONS))
        return;
    for (size_t i = 0; i < from->questions.count && room > 0; i++) {
        Question *question = &from->questions.items[i];
        if (question->level != level)
            continue;
        LIST_ADD(&to->questions, *question);
        *question = (Question){0};
        room--;
    }
}

/* A stored level stays as it is if it can, since a later release may draw other positions. */
static bool update_exam(const RunOptions *options, Tournament *tournament, Error *error)
{
    const GradingOptions *wanted = options->grading;
    Exam *stored = &tournament->grading.exam;
    int kept_levels = wanted->positions <= stored->positions ? stored->plies : 0;
    int levels[DEEPEST_LEVEL];
    size_t count = 0;
    for (int level = kept_levels + 1; level <= wanted->plies; level++)
        levels[count++] = level;

    Exam drawn = {0};
    bool is_drawn =
        count == 0 || exam_client_draw(&tournament->settings, levels, count, wanted->positions,
                                       options->notifier, &drawn.questions, error);
    Exam exam = {.plies = wanted->plies, .positions = wanted->positions};
    for (int level = 1; level <= wanted->plies; level++)
        move_level(level <= kept_levels ? stored : &drawn, level, &exam);
    questions_free(&drawn.questions);
    questions_free(&stored->questions);
    *stored = exam;
    return is_drawn;
}

static bool is_level_easy(const Exam *exam, int level)
{
    for (size_t i = 0; i < exam->questions.count; i++)
        if (exam->questions.items[i].level == level && !exam->questions.items[i].is_easy)
            return false;
    return true;
}

static bool check_exam(const Notifier *notifier, const Exam *exam, Error *error)
{
    if (exam->plies > 0 && exam->questions.count == 0)
        return fail_usage(
            error, "this game has too few positions for any level of the exam, so nothing "
                   "was played. Make it larger with --set, or take the lookahead part out of "
                   "the rubric. `referee starter GAME rubric` prints the default one");
    for (int level = 1; level <= exam->plies; level++) {
        size_t size = exam_level_size(exam, level);
        if (size == 0)
            notifier->warn("this game has too few positions for level %d of the exam. It is left "
                           "out, and the other levels share its points.",
                           level);
        else if (is_level_easy(exam, level))
            notifier->warn(
                "this game has too few positions that are hard enough for level %d of the exam: "
                "@depth%d passes it too. Make the game larger with --set, or lower plies.",
                level, level - 1);
        else if (size < (size_t)exam->positions)
            notifier->warn("this game has too few positions for level %d of the exam: it has %zu "
                           "in place of %d. A lucky guess counts for more there.",
                           level, size, exam->positions);
    }
    return true;
}

bool grading_prepare(const EntryChanges *changes, Error *error)
{
    Tournament *tournament = changes->tournament;
    return check_openings(tournament, error) && take_column(changes, error) &&
           update_exam(changes->options, tournament, error) &&
           check_exam(changes->options->notifier, &tournament->grading.exam, error);
}
