#include "tournament/formats/knockout.h"

#include <stdlib.h>

static int stage_count(const Tournament *tournament, size_t field)
{
    (void)tournament;
    return halvings(field);
}

static int64_t pair_count(const Tournament *tournament, size_t field)
{
    (void)tournament;
    return field > 0 ? (int64_t)field - 1 : 0;
}

static int spare_rounds(int rounds)
{
    (void)rounds;
    return FURTHER_PAIRS;
}

/* A seed in the lower half stands just beneath the one that it mirrors in the upper half. */
static int line_of(int seed, int size)
{
    if (size == 1)
        return 0;
    bool is_lower = seed > size / 2;
    return 2 * line_of(is_lower ? size + 1 - seed : seed, size / 2) + is_lower;
}

int knockout_slot(size_t field, int seed, int stage)
{
    return line_of(seed, 1 << halvings(field)) >> stage;
}

static bool is_in_stage(const Stage *stage, uint16_t place)
{
    for (size_t i = 0; i < stage->pairs.count; i++)
        if (stage->pairs.items[i].entries[0] == place || stage->pairs.items[i].entries[1] == place)
            return true;
    return false;
}

Tie knockout_tie(const Tournament *tournament, const Stages *stages, const Scores *scores,
                 int stage, Pair pair)
{
    Score score = scores_between(scores, pair.entries[0], pair.entries[1]);
    double lead = score_points(score) -
                  score_points(scores_between(scores, pair.entries[1], pair.entries[0]));
    int games = score_games(score);
    bool is_by_seed = lead == 0 && games == 2 * (tournament->rounds + FURTHER_PAIRS);
    bool is_decided =
        is_by_seed || (lead != 0 && games >= 2 * tournament->rounds && games % 2 == 0);
    int winner = lead < 0;
    /* The next stage stands, even if a game whose line was damaged is played again. */
    if ((size_t)stage < stages->drawn.count) {
        is_decided = true;
        winner = is_in_stage(&stages->drawn.items[stage], pair.entries[1]);
    }
    return (Tie){is_decided, is_by_seed, pair.entries[winner], pair.entries[!winner]};
}

/* For each entry, the stage in which it dropped out, or 0. Free it. */
static int *find_exits(const Tournament *tournament, const Stages *so_far, const Scores *scores)
{
    int *exits = allocate(tournament->entries.count, sizeof *exits);
    for (int number = 1; number <= (int)so_far->drawn.count; number++) {
        const Stage *stage = &so_far->drawn.items[number - 1];
        for (size_t i = 0; i < stage->pairs.count; i++) {
            Tie tie = knockout_tie(tournament, so_far, scores, number, stage->pairs.items[i]);
            if (tie.is_decided)
                exits[tie.loser] = number;
        }
    }
    return exits;
}

static Stage next_stage(const Tournament *tournament, const Stages *so_far, const Scores *scores)
{
    size_t field = so_far->seeding.count;
    int *exits = find_exits(tournament, so_far, scores);
    EntryPlaces *slots = allocate(field, sizeof *slots);
    for (size_t i = 0; i < field; i++)
        if (!exits[so_far->seeding.items[i]])
            LIST_ADD(&slots[knockout_slot(field, (int)i + 1, (int)so_far->drawn.count + 1)],
                     so_far->seeding.items[i]);
    Stage stage = {0};
    for (size_t i = 0; i < field; i++) {
        if (slots[i].count == 1)
            LIST_ADD(&stage.byes, slots[i].items[0]);
        else if (slots[i].count > 1)
            stage_add_pair(&stage, slots[i].items[0], slots[i].items[1]);
        free(slots[i].items);
    }
    free(slots);
    free(exits);
    return stage;
}

/* One more than how many go further. All who are still in share the first place. */
static void rank(const Tournament *tournament, const Stages *so_far, const Scores *scores,
                 Placing placings[])
{
    size_t field = so_far->seeding.count;
    int *exits = find_exits(tournament, so_far, scores);
    placings_set_seeds(&tournament->entries, so_far, placings);
    for (size_t i = 0; i < scores->count; i++) {
        placings[i].points = score_points(scores->totals[i]);
        placings[i].rank = 1 + (placings[i].is_left_out ? (int)field
                                : exits[i]              ? 1 << (halvings(field) - exits[i])
                                                        : 0);
    }
    free(exits);
}

const Format knockout_format = {
    .name = "knockout",
    .kind = "knockout",
    .title = "knockout",
    .is_drawn = true,
    .settles_ties = true,
    .stage_count = stage_count,
    .pair_count = pair_count,
    .spare_rounds = spare_rounds,
    .next_stage = next_stage,
    .rank = rank,
};
