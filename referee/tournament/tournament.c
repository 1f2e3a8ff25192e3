#include "tournament/tournament.h"

#include <inttypes.h>
#include <stdlib.h>

void tournament_set_rounds(Tournament *tournament, int rounds)
{
    Strings *openings = &tournament->openings;
    const Strings *given = &tournament->given_openings;
    tournament->rounds = rounds;
    while (openings->count > (size_t)rounds)
        string_replace(&openings->items[--openings->count], NULL);
    if (given->count == 0)
        openings_extend(&tournament->settings, openings, (size_t)rounds,
                        tournament->grading.is_on ? NEVER_FROM_START : FIRST_FROM_START);
    while (given->count > 0 && openings->count < (size_t)rounds)
        strings_add(openings, given->items[openings->count % given->count]);
}

static int64_t opponent_count(const Tournament *tournament)
{
    int64_t count = 0;
    for (size_t i = 0; i < tournament->entries.count; i++)
        count += tournament->entries.items[i].is_opponent;
    return count;
}

bool tournament_has_opponents(const Tournament *tournament)
{
    return tournament->grading.is_on || opponent_count(tournament) > 0;
}

int64_t tournament_game_count(const Tournament *tournament)
{
    int64_t entries = (int64_t)tournament->entries.count;
    int64_t opponents = opponent_count(tournament);
    int64_t pairs = tournament_has_opponents(tournament) ? opponents * (entries - opponents)
                                                         : entries * (entries - 1) / 2;
    return 2 * pairs * tournament->rounds;
}

int64_t tournament_question_count(const Tournament *tournament)
{
    return (int64_t)tournament->grading.exam.questions.count *
           ((int64_t)tournament->entries.count - opponent_count(tournament));
}

bool tournament_check_size(const Tournament *tournament, Error *error)
{
    if (tournament->entries.count > MAX_ENTRIES)
        return fail_usage(error,
                          "%zu entries are more than the limit of %d. Split the class into "
                          "several tournaments",
                          tournament->entries.count, MAX_ENTRIES);
    int64_t games = tournament_game_count(tournament);
    if (games > MAX_GAMES)
        return fail_usage(error,
                          "%" PRId64 " games are more than the limit of %d. Lower --games, "
                          "or use --against",
                          games, MAX_GAMES);
    return true;
}

void tournament_free(Tournament *tournament)
{
    strings_free(&tournament->openings);
    strings_free(&tournament->given_openings);
    questions_free(&tournament->grading.exam.questions);
    free(tournament->grading.column);
    free(tournament->grading.roster_ending);
    free(tournament->grading.unknown_members);
    entries_free(&tournament->entries);
    students_free(&tournament->missing);
    strings_free(&tournament->matches);
    free(tournament->course_files);
    strings_free(&tournament->readable);
    strings_free(&tournament->guards);
    free(tournament->unknown_members);
    free(tournament->unknown_settings);
    free(tournament->unknown_schedule);
    *tournament = (Tournament){0};
}
