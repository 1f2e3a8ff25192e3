#include "grading/grades.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum { TOO_MANY_FOR_LUCK = 9 }; /* right answers, if they are also three in four */

static double rounded(double points)
{
    return round(points * 100) / 100;
}

Label grade_label(double points)
{
    Label label;
    snprintf(label.text, sizeof label.text, "%.10g", rounded(points));
    return label;
}

char *opponent_title(const Entry *opponent)
{
    return opponent->kind == ENTRY_BUILTIN ? string_format("@%s", opponent->source)
                                           : string_copy(opponent->name);
}

char *part_title(const Grades *grades, size_t place)
{
    if (!grades->opponents[place])
        return string_copy(part_name(grades->rubric->parts.items[place].kind));
    char *opponent = opponent_title(grades->opponents[place]);
    char *title = string_format("against %s", opponent);
    free(opponent);
    return title;
}

int grade_first_wrong_level(const Grade *grade)
{
    for (int level = 1; level <= DEEPEST_LEVEL; level++)
        if (grade->levels[level].right + grade->levels[level].faults < grade->levels[level].asked)
            return level;
    return 0;
}

bool grade_suggests_a_bug(const Grade *grade)
{
    for (int level = grade_first_wrong_level(grade); level > 0 && level <= DEEPEST_LEVEL; level++) {
        LevelScore score = grade->levels[level];
        if (score.right >= TOO_MANY_FOR_LUCK && 4 * score.right >= 3 * (score.asked - score.faults))
            return true;
    }
    return false;
}

double level_out_of(const Part *lookahead, const Grade *grade)
{
    int levels = 0;
    for (int level = 1; level <= lookahead->plies; level++)
        levels += grade->levels[level].asked > 0;
    return lookahead->points / MAX(levels, 1);
}

/* A correct search misses nothing, so one miss must cost more than luck in the games can make up.
 */
double level_share(LevelScore level)
{
    if (level.asked == 0)
        return 0;
    return level.right == level.asked ? 1 : 0.5 * level.right / level.asked;
}

static void add_answer(const Grades *grades, Grade *grade, PlayedGame answer)
{
    const Question *question = pairing_question(grades->tournament, answer.pairing);
    bool is_fault = played_game_is_fault_of(answer, grade->place);
    LevelScore *level = &grade->levels[question->level];
    level->asked++;
    level->right += result_answers(answer.result, question);
    level->faults += is_fault;
    grade->exam_faults += is_fault;
    if (is_fault)
        fault_kinds_add(&grade->fault_kinds, answer.result, question->seat);
    LIST_ADD(&grade->answers, answer);
}

static void add_game(const Grades *grades, Grade *grade, PlayedGame game)
{
    int seat = pairing_seat(game.pairing, grade->place);
    const Entry *opponent = &grades->tournament->entries.items[game.pairing->entries[2 - seat]];
    for (size_t i = 0; i < grades->rubric->parts.count; i++)
        if (grades->opponents[i] == opponent)
            score_add(&grade->parts[i].score, game.result->winner, seat);
    if (result_is_fault_of(game.result, seat)) {
        grade->game_faults++;
        fault_kinds_add(&grade->fault_kinds, game.result, seat);
    }
    LIST_ADD(&grade->games, game);
}

static double share_without(int faults, size_t count)
{
    return count == 0 ? 1 : 1 - faults / (double)count;
}

static double part_points(const Part *part, const Grade *grade, Score score)
{
    if (part->kind == PART_RELIABLE)
        return part->points * fmin(share_without(grade->game_faults, grade->games.count),
                                   share_without(grade->exam_faults, grade->answers.count));
    if (part->kind == PART_OPPONENT)
        return score_games(score) == 0
                   ? 0
                   : part->points *
                         fmin(1, score_points(score) / score_games(score) / part->target);
    double points = 0;
    for (int level = 1; level <= part->plies; level++)
        points += level_out_of(part, grade) * level_share(grade->levels[level]);
    return points;
}

static void add_up(const Grades *grades, Grade *grade)
{
    const Rubric *rubric = grades->rubric;
    for (int level = 1;
         level <= DEEPEST_LEVEL && grade->levels[level].right == grade->levels[level].asked;
         level++)
        if (grade->levels[level].asked > 0)
            grade->lookahead = level;
    fault_kinds_sort(&grade->fault_kinds);
    double earned = 0;
    for (size_t i = 0; i < rubric->parts.count; i++) {
        PartGrade *part = &grade->parts[i];
        part->points = rounded(part_points(&rubric->parts.items[i], grade, part->score));
        earned += part->points;
    }
    grade->late_penalty = grade->entry->late ? rounded(earned * rubric->late) : 0;
    grade->grade = rounded(earned - grade->late_penalty);
}

static bool find_opponents(Grades *grades)
{
    const Entries *entries = &grades->tournament->entries;
    for (size_t i = 0; i < grades->rubric->parts.count; i++) {
        const Part *part = &grades->rubric->parts.items[i];
        if (part->entry && !(grades->opponents[i] = entries_find_in_rubric(entries, part->entry)))
            return false;
    }
    return true;
}

static bool fits_schedule(const Rubric *rubric, const Tournament *tournament)
{
    const Grading *grading = &tournament->grading;
    const Part *lookahead = rubric_find(rubric, PART_LOOKAHEAD) ?: &(Part){0};
    return lookahead->plies == grading->exam.plies &&
           lookahead->positions == grading->exam.positions &&
           (grading->has_given_games || rubric->games == 2 * tournament->rounds);
}

bool grades_make(const Rubric *rubric, const Tournament *tournament, const Schedule *schedule,
                 const Ledger *ledger, Grades *grades, Error *error)
{
    *grades = (Grades){.rubric = rubric, .tournament = tournament};
    if (!fits_schedule(rubric, tournament) || !find_opponents(grades))
        return fail_usage(error, "the rubric asks for other games than the folder has. Run "
                                 "`referee grade` on it again, to play them");
    const Entries *entries = &tournament->entries;
    size_t *row_of = allocate(entries->count + 1, sizeof *row_of);
    for (size_t i = 0; i < entries->count; i++) {
        row_of[i] = grades->rows.count;
        if (!entries->items[i].is_opponent)
            LIST_ADD(&grades->rows, (Grade){.entry = &entries->items[i], .place = i});
    }
    for (size_t i = 0; i < schedule->count; i++) {
        PlayedGame game = {&schedule->items[i], ledger_find(ledger, schedule->items[i].id)};
        const uint16_t *pair = game.pairing->entries;
        Grade *grade = &grades->rows.items[row_of[pair[entries->items[pair[0]].is_opponent]]];
        if (!game.result || !result_counts(game.result))
            grade->unplayed++;
        else if (pairing_is_exam(game.pairing))
            add_answer(grades, grade, game);
        else
            add_game(grades, grade, game);
    }
    for (size_t i = 0; i < grades->rows.count; i++)
        add_up(grades, &grades->rows.items[i]);
    free(row_of);
    return true;
}

void grades_free(Grades *grades)
{
    for (size_t i = 0; i < grades->rows.count; i++) {
        free(grades->rows.items[i].games.items);
        free(grades->rows.items[i].answers.items);
        free(grades->rows.items[i].fault_kinds.items);
    }
    free(grades->rows.items);
    *grades = (Grades){0};
}
