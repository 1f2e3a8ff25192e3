/* A move is a number, or a short name such as "d3". */
#pragma once

#include "base/text.h"
#include "base/units.h"

enum {
    LARGEST_MOVE_NUMBER = 65535,
    LONGEST_MOVE_NAME = 16,
    MAX_MOVES = 1000, /* in one position */
    NOT_A_MOVE = -1,
};

/* A number stands for itself. Above those, each stands for a name, in this process only. */
typedef int Move;

typedef struct {
    int count;
    Move moves[MAX_MOVES];
} MoveList;

static inline bool move_is_number(Move move)
{
    return move <= LARGEST_MOVE_NUMBER;
}

/* Whether it is 1 to 16 letters, digits and -_.:+ as any move is when it is written out. */
bool is_move_word(const char *word);
/* The name is kept for good, so it must come from the rules and from nobody else. NOT_A_MOVE once
 * there are a million. */
Move move_named(const char *name);

/* The move that a single digit stands for; for any other word, NOT_A_MOVE. */
static inline Move digit_move(const char *word)
{
    return word[0] >= '0' && word[0] <= '9' && word[1] == '\0' ? word[0] - '0' : NOT_A_MOVE;
}

/* "4" or "d3". */
Label move_label(Move move);
void move_write(Move move, Text *out);

/* In the manner of json_write.h. */
void json_move(Text *out, const char *key, Move move);
void json_moves(Text *out, const char *key, const Move *moves, int count);

static inline bool move_list_has(const MoveList *list, Move move)
{
    for (int i = 0; i < list->count; i++)
        if (list->moves[i] == move)
            return true;
    return false;
}

/* The one that is written so, or NOT_A_MOVE. */
Move move_list_find(const MoveList *list, const char *word);
