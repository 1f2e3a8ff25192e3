/* Each stage pairs entries with like scores, and nobody drops out. */
#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

#include "tournament/formats/format.h"
#include "tournament/formats/pair_search.h"

typedef struct {
    Placing placing;
    uint16_t place;
    bool is_paired;
} Ranked;

/* An odd field gains a last member, and whoever is paired with that has the bye. */
typedef struct {
    int field, count;
    Ranked *ranked;    /* the best first */
    uint8_t *meetings; /* so far; `count` by `count`, in that order */
    int *mates;        /* by that order too, and only for the better placed of each pair */
} SwissTable;

static int stage_count(const Tournament *tournament, size_t field)
{
    return field < 2 ? 0 : tournament->stages > 0 ? tournament->stages : halvings(field);
}

static int64_t pair_count(const Tournament *tournament, size_t field)
{
    return (int64_t)(field / 2) * stage_count(tournament, field);
}

/* For a rematch. */
static int spare_rounds(int rounds)
{
    return rounds;
}

static void add_opponents_points(const Stage *stage, const Scores *scores, Placing placings[])
{
    for (size_t i = 0; i < stage->pairs.count; i++) {
        const uint16_t *pair = stage->pairs.items[i].entries;
        for (int k = 0; k < 2 && score_games(scores_between(scores, pair[0], pair[1])) > 0; k++)
            placings[pair[k]].tiebreak += placings[pair[!k]].points;
    }
}

/* A bye is worth a win of each game. Ties are split by the sum of the opponents' points. */
static void rank(const Tournament *tournament, const Stages *so_far, const Scores *scores,
                 Placing placings[])
{
    placings_set_seeds(&tournament->entries, so_far, placings);
    for (size_t i = 0; i < scores->count; i++)
        placings[i].points =
            score_points(scores->totals[i]) + 2.0 * tournament->rounds * placings[i].byes;
    for (size_t i = 0; i < so_far->drawn.count; i++)
        add_opponents_points(&so_far->drawn.items[i], scores, placings);
    placings_rank(&tournament->entries, placings);
}

static int compare_ranked(const void *left, const void *right)
{
    const Placing *a = &((const Ranked *)left)->placing;
    const Placing *b = &((const Ranked *)right)->placing;
    return placings_compare(a, b) ?: a->seed - b->seed;
}

static void set_meetings(SwissTable *table, int a, int b, int count)
{
    table->meetings[a * table->count + b] = table->meetings[b * table->count + a] = (uint8_t)count;
}

static void count_meetings(SwissTable *table, const Stages *so_far, size_t entries)
{
    int *order = allocate(entries, sizeof *order);
    for (int i = 0; i < table->field; i++)
        order[table->ranked[i].place] = i;
    for (size_t i = 0; i < so_far->drawn.count; i++) {
        const Stage *stage = &so_far->drawn.items[i];
        for (size_t k = 0; k < stage->pairs.count; k++) {
            int a = order[stage->pairs.items[k].entries[0]];
            int b = order[stage->pairs.items[k].entries[1]];
            set_meetings(table, a, b, table->meetings[a * table->count + b] + 1);
        }
    }
    free(order);

    int fewest_byes = MAX_STAGES;
    for (int i = 0; i < table->field; i++)
        fewest_byes = MIN(fewest_byes, table->ranked[i].placing.byes);
    for (int i = 0; i < table->field && table->count > table->field; i++)
        set_meetings(table, i, table->field, table->ranked[i].placing.byes - fewest_byes);
}

static SwissTable table_make(const Tournament *tournament, const Stages *so_far,
                             const Scores *scores)
{
    size_t field = so_far->seeding.count;
    size_t count = field + field % 2;
    SwissTable table = {(int)field, (int)count, allocate(count, sizeof(Ranked)),
                        allocate(count * count, 1), allocate(count, sizeof(int))};
    Placing *placings = allocate(tournament->entries.count, sizeof *placings);
    rank(tournament, so_far, scores, placings);
    for (size_t i = 0; i < field; i++) {
        uint16_t place = so_far->seeding.items[i];
        table.ranked[i] = (Ranked){placings[place], place, false};
    }
    free(placings);
    qsort(table.ranked, field, sizeof(Ranked), compare_ranked);
    count_meetings(&table, so_far, tournament->entries.count);
    return table;
}

static bool try_pair(SwissTable *table, PairSearch *search, int a, int b)
{
    if (!pair_search_take(search, a, b))
        return false;
    table->ranked[a].is_paired = table->ranked[b].is_paired = true;
    table->mates[a] = b;
    return true;
}

/* Among equal scores the upper half meets the lower, as in chess, so that the best meet last.
 * Failing that, it takes the nearest score below. */
static void find_opponent(SwissTable *table, PairSearch *search, int own)
{
    int *others = allocate((size_t)table->field, sizeof *others);
    int count = 0;
    int equals = 0;
    for (int i = own + 1; i < table->field; i++) {
        if (table->ranked[i].is_paired)
            continue;
        others[count++] = i;
        equals += table->ranked[i].placing.points == table->ranked[own].placing.points;
    }
    int middle = (equals - 1) / 2;
    for (int i = 0; i < count; i++) {
        int wish = i >= equals ? i : middle + i < equals ? middle + i : equals - 1 - i;
        if (try_pair(table, search, own, others[wish]))
            break;
    }
    free(others);
}

/* Makes as many pairs as can be, of those who have met at most that often. True if all are paired.
 */
static bool pair_those_who_met(SwissTable *table, int most_meetings)
{
    int count = table->count;
    bool *may_meet = allocate((size_t)count * (size_t)count, sizeof *may_meet);
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count && !table->ranked[a].is_paired; b++)
            may_meet[a * count + b] =
                !table->ranked[b].is_paired && table->meetings[a * count + b] <= most_meetings;
    PairSearch *search = pair_search_open(count, may_meet);
    for (int i = table->field - 1; i >= 0 && count > table->field; i--)
        try_pair(table, search, i, table->field);
    bool are_all_paired = true;
    for (int i = 0; i < table->field; i++) {
        if (!table->ranked[i].is_paired)
            find_opponent(table, search, i);
        are_all_paired &= table->ranked[i].is_paired;
    }
    pair_search_close(search);
    free(may_meet);
    return are_all_paired;
}

static Stage next_stage(const Tournament *tournament, const Stages *so_far, const Scores *scores)
{
    SwissTable table = table_make(tournament, so_far, scores);
    for (int meetings = 0; !pair_those_who_met(&table, meetings); meetings++)
        assert((size_t)meetings < so_far->drawn.count);
    Stage stage = {0};
    for (int i = 0; i < table.field; i++) {
        if (table.mates[i] == table.field)
            LIST_ADD(&stage.byes, table.ranked[i].place);
        else if (table.mates[i] > i)
            stage_add_pair(&stage, table.ranked[i].place, table.ranked[table.mates[i]].place);
    }
    free(table.ranked);
    free(table.meetings);
    free(table.mates);
    return stage;
}

const Format swiss_format = {
    .name = "swiss",
    .kind = "swiss",
    .title = "Swiss",
    .is_drawn = true,
    .stage_count = stage_count,
    .pair_count = pair_count,
    .spare_rounds = spare_rounds,
    .next_stage = next_stage,
    .rank = rank,
};
