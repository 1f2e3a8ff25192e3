/* Between the scores of minimax and the values that people read, such as W7. */
#pragma once

#include "search/minimax.h"

/* VALUE_UNKNOWN unless the score is that of a win or a loss. */
static inline Value score_to_value(Score score)
{
    if (score > LARGEST_GUESS)
        return (Value){VALUE_WIN, WIN_SCORE - (int)score};
    if (score < -LARGEST_GUESS)
        return (Value){VALUE_LOSS, WIN_SCORE + (int)score};
    return (Value){VALUE_UNKNOWN, 0};
}

static inline Score value_to_score(Value value)
{
    if (value.kind == VALUE_WIN)
        return WIN_SCORE - value.plies;
    return value.kind == VALUE_LOSS ? value.plies - WIN_SCORE : 0;
}

/* What a finished search has proved. */
static inline Value search_value(const Search *search, Score score)
{
    Value value = score_to_value(score);
    if (value.kind == VALUE_UNKNOWN && !search->has_guessed)
        value.kind = VALUE_DRAW;
    return value;
}
