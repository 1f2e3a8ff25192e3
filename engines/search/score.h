/* Between the scores of minimax and the values that people read, such as W7. */
#pragma once

#include "search/minimax.h"

/* VALUE_UNKNOWN unless the score is that of a win or a loss. */
static inline Value score_to_value(int score)
{
    if (score > LARGEST_GUESS)
        return (Value){VALUE_WIN, WIN_SCORE - score};
    if (score < -LARGEST_GUESS)
        return (Value){VALUE_LOSS, WIN_SCORE + score};
    return (Value){VALUE_UNKNOWN, 0};
}

static inline int value_to_score(Value value)
{
    if (value.kind == VALUE_WIN)
        return WIN_SCORE - value.plies;
    return value.kind == VALUE_LOSS ? value.plies - WIN_SCORE : 0;
}
