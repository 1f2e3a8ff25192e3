#include "tournament/tournament.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "tournament/formats/format.h"

void tournament_set_rounds(Tournament *tournament, int rounds)
{
    Strings *openings = &tournament->openings;
    const Strings *given = &tournament->given_openings;
    size_t count = (size_t)rounds + (size_t)tournament_format(tournament)->spare_rounds(rounds);
    tournament->rounds = rounds;
    while (openings->count > count)
        string_replace(&openings->items[--openings->count], NULL);
    /* A spare round is no use with an opening that has been played. */
    while (given->count > 0 && openings->count < MAX((size_t)rounds, MIN(given->count, count)))
        strings_add(openings, given->items[openings->count % given->count]);
    openings_extend(&tournament->settings, openings, count,
                    tournament->grading.is_on ? NEVER_FROM_START : FIRST_FROM_START);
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

const Format *tournament_format(const Tournament *tournament)
{
    if (tournament->drawn_format)
        return tournament->drawn_format;
    return tournament_has_opponents(tournament) ? &against_format : &round_robin_format;
}

int64_t tournament_game_count(const Tournament *tournament)
{
    size_t field = tournament->entries.count - (size_t)opponent_count(tournament);
    return 2 * tournament_format(tournament)->pair_count(tournament, field) * tournament->rounds;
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
                          "or use %s",
                          games, MAX_GAMES,
                          tournament->drawn_format ? "fewer --stages" : "--against or --format");
    return true;
}

void tournament_free(Tournament *tournament)
{
    strings_free(&tournament->seeding);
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
