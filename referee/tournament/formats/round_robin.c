/* Everyone plays everyone; or, with --against, every opponent. Each has one stage, which follows
 * the entries as they come and go. */
#include <stdlib.h>

#include "tournament/formats/format.h"
#include "tournament/seeding.h"

static int one_stage(const Tournament *tournament, size_t field)
{
    (void)tournament, (void)field;
    return 1;
}

static int no_spare_rounds(int rounds)
{
    (void)rounds;
    return 0;
}

static int64_t count_all_pairs(const Tournament *tournament, size_t field)
{
    (void)tournament;
    return (int64_t)field * ((int64_t)field - 1) / 2;
}

/* The circle method: one entry sits in the middle, the rest turn around it, and at each turn
 * everyone meets whoever is across. With an odd number the middle is empty, and its partner rests.
 */
static Stage pair_all(const Tournament *tournament, const Stages *so_far, const Scores *scores)
{
    (void)so_far, (void)scores;
    Stage stage = {0};
    EntryPlaces order = seeding_by_lot(tournament);
    size_t count = order.count;
    size_t circle = count % 2 ? count : count - 1;
    for (size_t turn = 0; count > 1 && turn < circle; turn++) {
        if (circle < count)
            stage_add_pair(&stage, order.items[turn], order.items[circle]);
        for (size_t step = 1; step <= circle / 2; step++)
            stage_add_pair(&stage, order.items[(turn + step) % circle],
                           order.items[(turn + circle - step) % circle]);
    }
    free(order.items);
    return stage;
}

static int64_t count_opponent_pairs(const Tournament *tournament, size_t field)
{
    return (int64_t)(field * (tournament->entries.count - field));
}

static Stage pair_with_opponents(const Tournament *tournament, const Stages *so_far,
                                 const Scores *scores)
{
    (void)so_far, (void)scores;
    Stage stage = {0};
    const Entry *entries = tournament->entries.items;
    EntryPlaces order = seeding_by_lot(tournament);
    for (size_t i = 0; i < order.count; i++)
        for (size_t k = 0; k < order.count; k++)
            if (entries[order.items[i]].is_opponent && !entries[order.items[k]].is_opponent)
                stage_add_pair(&stage, order.items[k], order.items[i]);
    free(order.items);
    return stage;
}

/* Ties are split by Sonneborn-Berger: each point is weighed by the points of whoever gave it. */
static void rank_by_points(const Tournament *tournament, const Stages *so_far, const Scores *scores,
                           Placing placings[])
{
    (void)so_far;
    for (size_t i = 0; i < scores->count; i++) {
        placings[i].points = score_points(scores->totals[i]);
        for (size_t other = 0; other < scores->count; other++)
            placings[i].tiebreak += score_points(scores_between(scores, i, other)) *
                                    score_points(scores->totals[other]);
    }
    placings_rank(&tournament->entries, placings);
}

const Format round_robin_format = {
    .name = "round-robin",
    .kind = "round_robin",
    .title = "round robin",
    .stage_count = one_stage,
    .pair_count = count_all_pairs,
    .spare_rounds = no_spare_rounds,
    .next_stage = pair_all,
    .rank = rank_by_points,
};

const Format against_format = {
    .name = "against",
    .kind = "against",
    .title = "tournament against opponents",
    .stage_count = one_stage,
    .pair_count = count_opponent_pairs,
    .spare_rounds = no_spare_rounds,
    .next_stage = pair_with_opponents,
    .rank = rank_by_points,
};
