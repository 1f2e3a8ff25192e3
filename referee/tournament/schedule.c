#include "tournament/schedule.h"

#include <assert.h>
#include <stdlib.h>

#include "tournament/formats/format.h"
#include "tournament/seeding.h"

static void add_game(Schedule *schedule, const Tournament *tournament, Pairing pairing)
{
    GameIdentity identity = pairing_identity(tournament, &pairing);
    pairing.id = identity_id(&identity);
    LIST_ADD(schedule, pairing);
}

static void add_both_seats(Schedule *schedule, const Tournament *tournament, Pair pair, int stage,
                           int round)
{
    assert(round >= 1 && (size_t)round <= tournament->openings.count);
    for (int first = 0; first < 2; first++)
        add_game(schedule, tournament,
                 (Pairing){0, {pair.entries[first], pair.entries[!first]}, round, stage});
}

static void add_only_stage(Schedule *schedule, const Tournament *tournament)
{
    Stage stage = tournament_format(tournament)->next_stage(tournament, &(Stages){0}, NULL);
    for (int round = 1; stage.pairs.count > 0 && round <= tournament->rounds; round++)
        for (size_t i = 0; i < stage.pairs.count; i++)
            add_both_seats(schedule, tournament, stage.pairs.items[i], 0, round);
    stage_free(&stage);
}

/* Whether one pair's games, from `first` to the end, are all played and give neither the lead. */
static bool is_level(const Schedule *schedule, size_t first, const Ledger *ledger)
{
    int lead = 0;
    for (const Pairing *game = &schedule->items[first]; game < schedule->items + schedule->count;
         game++) {
        if (!ledger_counts(ledger, game->id))
            return false;
        int winner = (int)ledger_find(ledger, game->id)->winner;
        if (winner > 0)
            lead += game->entries[winner - 1] == schedule->items[first].entries[0] ? 1 : -1;
    }
    return lead == 0;
}

/* How often they have met before. */
static size_t count_meeting(Index *meetings, Pair pair)
{
    uint64_t low = pair.entries[pair.entries[0] > pair.entries[1]];
    uint64_t key = low << 32 | (uint64_t)(pair.entries[0] + pair.entries[1]);
    index_add_to_count(meetings, key, 1);
    return index_count_of(meetings, key) - 1;
}

static void add_drawn_stages(Schedule *schedule, const Tournament *tournament, const Stages *stages,
                             const Ledger *ledger)
{
    int openings = (int)tournament->openings.count;
    Index meetings = {0};
    for (int number = 1; number <= (int)stages->drawn.count; number++) {
        const Stage *stage = &stages->drawn.items[number - 1];
        for (size_t i = 0; i < stage->pairs.count; i++) {
            Pair pair = stage->pairs.items[i];
            size_t first = schedule->count;
            int round = (int)count_meeting(&meetings, pair) * tournament->rounds;
            for (int k = 0; k < tournament->rounds; k++)
                add_both_seats(schedule, tournament, pair, number, round++ % openings + 1);
            while (tournament->drawn_format->settles_ties && round < openings &&
                   is_level(schedule, first, ledger))
                add_both_seats(schedule, tournament, pair, number, ++round);
        }
    }
    index_free(&meetings);
}

static void add_exam(Schedule *schedule, const Tournament *tournament)
{
    EntryPlaces order = seeding_by_lot(tournament);
    for (int number = 1; number <= (int)tournament->grading.exam.questions.count; number++)
        for (size_t i = 0; i < order.count; i++)
            if (!tournament->entries.items[order.items[i]].is_opponent)
                add_game(schedule, tournament,
                         (Pairing){0, {order.items[i], order.items[i]}, number, 0});
    free(order.items);
}

Schedule schedule_make(const Tournament *tournament, const Stages *stages, const Ledger *ledger)
{
    Schedule schedule = {.capacity = (size_t)(tournament_game_count(tournament) +
                                              tournament_question_count(tournament))};
    schedule.items = allocate(schedule.capacity, sizeof(Pairing));
    if (tournament->drawn_format)
        add_drawn_stages(&schedule, tournament, stages, ledger);
    else
        add_only_stage(&schedule, tournament);
    assert(tournament->drawn_format || schedule.count == (size_t)tournament_game_count(tournament));
    add_exam(&schedule, tournament);
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    free(schedule->items);
    *schedule = (Schedule){0};
}

int schedule_stage_count(const Tournament *tournament, const Stages *stages)
{
    const Format *format = tournament->drawn_format;
    return format ? format->stage_count(tournament, seeding_field_size(tournament, stages)) : 0;
}

size_t schedule_games_to_come(const Tournament *tournament, const Stages *stages)
{
    if ((int)stages->drawn.count >= schedule_stage_count(tournament, stages))
        return 0;
    int64_t pairs =
        tournament->drawn_format->pair_count(tournament, seeding_field_size(tournament, stages));
    for (size_t i = 0; i < stages->drawn.count; i++)
        pairs -= (int64_t)stages->drawn.items[i].pairs.count;
    return pairs > 0 ? (size_t)(2 * pairs * tournament->rounds) : 0;
}

size_t schedule_game_count(const Tournament *tournament, const Stages *stages,
                           const Schedule *schedule)
{
    if (!tournament->drawn_format)
        return (size_t)tournament_game_count(tournament);
    return schedule->count + schedule_games_to_come(tournament, stages);
}
