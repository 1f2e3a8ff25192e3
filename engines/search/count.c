#include "search/count.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

enum { MEMO_COUNT = 1 << 20 };

typedef struct {
    Position position;
    int length; /* 0 in an unused memo */
    uint64_t lines;
} Memo;

struct LineCounter {
    const Game *game;
    uint64_t work_left;
    Memo memos[MEMO_COUNT]; /* a newcomer takes the place of the one before */
};

LineCounter *line_counter_create(const Game *game, uint64_t work_limit)
{
    LineCounter *counter = allocate(1, sizeof *counter);
    counter->game = game;
    counter->work_left = work_limit;
    return counter;
}

void line_counter_destroy(LineCounter *counter)
{
    free(counter);
}

static Memo *memo_for(LineCounter *counter, const Position *position, int length)
{
    uint64_t hash = scramble((uint64_t)length);
    for (size_t i = 0; i < COUNT_OF(position->words); i++)
        hash = scramble(hash ^ position->words[i]);
    return &counter->memos[hash % MEMO_COUNT];
}

uint64_t count_lines(LineCounter *counter, const Position *position, int length)
{
    if (length == 0)
        return 1;
    if (counter->work_left == 0)
        return UNCOUNTED;
    counter->work_left--;
    if (length == 1)
        return (uint64_t)counter->game->legal_moves(position).count;

    Memo *memo = memo_for(counter, position, length);
    if (memo->length == length && memcmp(&memo->position, position, sizeof *position) == 0)
        return memo->lines;
    MoveList legal = counter->game->legal_moves(position);
    uint64_t lines = 0;
    for (int i = 0; i < legal.count && lines != UNCOUNTED; i++) {
        Position next = *position;
        counter->game->play(&next, legal.moves[i]);
        lines = count_sum(lines, count_lines(counter, &next, length - 1));
    }
    *memo = (Memo){*position, length, lines};
    return lines;
}
