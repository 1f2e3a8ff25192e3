#include "tournament/schedule.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

GameIdentity pairing_identity(const Tournament *tournament, const Pairing *pairing)
{
    const Entry *first = &tournament->entries.items[pairing->entries[0]];
    const Entry *second = &tournament->entries.items[pairing->entries[1]];
    GameIdentity identity = {
        .settings = &tournament->settings,
        .names = {first->name, second->name},
        .fingerprints = {first->fingerprint, second->fingerprint},
        .round = pairing->round,
        .is_for_grades = tournament->grading.is_on,
    };
    if (!pairing_is_exam(pairing)) {
        identity.opening = tournament->openings.items[pairing->round - 1];
        return identity;
    }
    /* Its level stands for the round, so that it keeps its id when the exam grows. */
    const Question *question = pairing_question(tournament, pairing);
    identity.round = question->level;
    identity.opening = question->line;
    identity.exam_seat = question->seat;
    identity.names[other_player(question->seat) - 1] = EXAM_NAME;
    identity.fingerprints[other_player(question->seat) - 1] = EXAM_FINGERPRINT;
    return identity;
}

static void add_game(Schedule *schedule, const Tournament *tournament, int round, size_t first,
                     size_t second)
{
    assert(first <= UINT16_MAX && second <= UINT16_MAX);
    Pairing pairing = {.entries = {(uint16_t)first, (uint16_t)second}, .round = round};
    GameIdentity identity = pairing_identity(tournament, &pairing);
    pairing.id = identity_id(&identity);
    LIST_ADD(schedule, pairing);
}

static void add_both_seats(Schedule *schedule, const Tournament *tournament, int round, size_t a,
                           size_t b)
{
    assert(a != b);
    add_game(schedule, tournament, round, a, b);
    add_game(schedule, tournament, round, b, a);
}

/* The circle method: one entry sits in the middle, the rest turn around it, and at each turn
 * everyone meets whoever is across. With an odd number the middle is empty, and its partner rests.
 */
static void add_round_robin(Schedule *schedule, const Tournament *tournament, int round)
{
    size_t count = tournament->entries.count;
    size_t circle = count % 2 ? count : count - 1;
    for (size_t turn = 0; count > 1 && turn < circle; turn++) {
        if (circle < count)
            add_both_seats(schedule, tournament, round, turn, circle);
        for (size_t step = 1; step <= circle / 2; step++)
            add_both_seats(schedule, tournament, round, (turn + step) % circle,
                           (turn + circle - step) % circle);
    }
}

static void add_against_opponents(Schedule *schedule, const Tournament *tournament, int round)
{
    const Entries *entries = &tournament->entries;
    for (size_t opponent = 0; opponent < entries->count; opponent++)
        for (size_t entry = 0; entry < entries->count; entry++)
            if (entries->items[opponent].is_opponent && !entries->items[entry].is_opponent)
                add_both_seats(schedule, tournament, round, entry, opponent);
}

static void add_exam(Schedule *schedule, const Tournament *tournament)
{
    for (size_t i = 0; i < tournament->grading.exam.questions.count; i++)
        for (size_t entry = 0; entry < tournament->entries.count; entry++)
            if (!tournament->entries.items[entry].is_opponent)
                add_game(schedule, tournament, (int)i + 1, entry, entry);
}

Schedule schedule_make(const Tournament *tournament)
{
    Schedule schedule = {.capacity = (size_t)(tournament_game_count(tournament) +
                                              tournament_question_count(tournament))};
    schedule.items = allocate(schedule.capacity, sizeof(Pairing));
    bool has_opponents = tournament_has_opponents(tournament);
    for (int round = 1; schedule.capacity > 0 && round <= tournament->rounds; round++) {
        if (has_opponents)
            add_against_opponents(&schedule, tournament, round);
        else
            add_round_robin(&schedule, tournament, round);
    }
    assert(schedule.count == (size_t)tournament_game_count(tournament));
    add_exam(&schedule, tournament);
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    free(schedule->items);
    *schedule = (Schedule){0};
}

bool shard_parse(const char *text, Shard *shard, Error *error)
{
    const char *slash = strchr(text, '/');
    if (!slash)
        return fail_usage(error, "give a part and the number of parts, such as 2/8");
    char *before = string_copy_part(text, (size_t)(slash - text));
    int64_t number = 0;
    int64_t count = 0;
    bool is_shard = parse_integer(slash + 1, 1, MAX_SHARDS, &count, error) &&
                    parse_integer(before, 1, count, &number, error);
    free(before);
    if (is_shard)
        *shard = (Shard){(int)number, (int)count};
    return is_shard;
}
