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

/* The value of a move, given the value for the opponent of the position that it leads to. */
Value value_before_move(Value after);

/* Positive when `a` is the better. An unknown value is worse than any other. */
int value_compare(Value a, Value b);
