/* What a position is worth to the player to move, when the winner hurries and the loser delays. */
#pragma once

#include "base/units.h"

typedef enum { VALUE_UNKNOWN, VALUE_LOSS, VALUE_DRAW, VALUE_WIN } ValueKind;

typedef struct {
    ValueKind kind;
    int plies; /* until the win or the loss; otherwise 0 */
} Value;

/* "W7", "L12", "D" or "?". */
Label value_label(Value value);
bool value_parse(const char *text, Value *value);

/* Of a position where the game has this outcome, for a player. Unknown while it is open. */
Value value_of_outcome(int outcome, int player);

/* The value of a move for its maker, given that of the position it leads to for who moves there. */
Value value_before_move(Value after, bool moves_again);

/* Positive when `a` is the better. An unknown value is worse than any other. */
int value_compare(Value a, Value b);
