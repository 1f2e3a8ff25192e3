#include "search/count.h"

#include <stdlib.h>
#include <string.h>

#include "base/index.h"

/* The level after one of this size still fits in 256 MB. */
enum { MOST_TO_EXPAND = 400 * 1000 };

LineCounter line_counter_start(const History *history, uint64_t work_limit)
{
    LineCounter counter = {.history = *history, .work_left = work_limit};
    LIST_ADD(&counter.level, (Arrival){history->position, 1});
    return counter;
}

void line_counter_free(LineCounter *counter)
{
    free(counter->level.items);
}

static void add_arrival(Arrivals *level, Index *index, Arrival arrival)
{
    uint64_t key = hash_bytes(0, &arrival.position, sizeof arrival.position);
    size_t place = 0;
    if (level->count > 0 && index_find(index, key, &place) &&
        memcmp(&level->items[place].position, &arrival.position, sizeof arrival.position) == 0) {
        level->items[place].lines += arrival.lines;
        return;
    }
    index_set(index, key, level->count);
    LIST_ADD(level, arrival);
}

static void expand_level(LineCounter *counter)
{
    Arrivals next = {0};
    Index index = {0};
    for (size_t i = 0; i < counter->level.count; i++) {
        MoveList legal;
        counter->history.position = counter->level.items[i].position;
        history_legal(&counter->history, &legal);
        for (int m = 0; m < legal.count; m++) {
            Arrival arrival = counter->level.items[i];
            counter->history.game->play(&arrival.position, legal.moves[m]);
            add_arrival(&next, &index, arrival);
        }
    }
    index_free(&index);
    free(counter->level.items);
    counter->level = next;
}

static uint64_t walk(LineCounter *counter, int plies)
{
    if (counter->work_left == 0)
        return UNCOUNTED;
    counter->work_left--;
    History *history = &counter->history;
    Position position = history->position;
    MoveList legal;
    history_legal(history, &legal);
    if (plies == 1)
        return (uint64_t)legal.count;
    uint64_t lines = 0;
    for (int i = 0; i < legal.count; i++) {
        history_play(history, legal.moves[i]);
        lines = count_sum(lines, walk(counter, plies - 1));
        history_undo(history, &position);
    }
    return lines;
}

uint64_t line_counter_next(LineCounter *counter)
{
    if (counter->history.game->play && counter->plies_beyond == 1 &&
        counter->level.count <= MOST_TO_EXPAND)
        expand_level(counter);
    else
        counter->plies_beyond++;

    uint64_t total = 0;
    for (size_t i = 0; i < counter->level.count && total != UNCOUNTED; i++) {
        const Arrival *arrival = &counter->level.items[i];
        counter->history.position = arrival->position;
        uint64_t lines = walk(counter, counter->plies_beyond);
        if (__builtin_mul_overflow(lines, arrival->lines, &lines))
            return UNCOUNTED;
        total = count_sum(total, lines);
    }
    return total;
}
