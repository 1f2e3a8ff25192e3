#include "rules/value.h"

#include <stdio.h>
#include <string.h>

#include "rules/game.h"

Label value_label(Value value)
{
    Label label = {{"?LDW"[value.kind]}};
    if (value.kind == VALUE_WIN || value.kind == VALUE_LOSS)
        snprintf(label.text + 1, sizeof label.text - 1, "%d", value.plies);
    return label;
}

bool value_parse(const char *text, Value *value)
{
    if (strcmp(text, "?") == 0 || strcmp(text, "D") == 0) {
        *value = (Value){text[0] == 'D' ? VALUE_DRAW : VALUE_UNKNOWN, 0};
        return true;
    }
    int64_t plies = 0;
    Error ignored;
    if ((text[0] != 'W' && text[0] != 'L') ||
        !parse_integer(text + 1, 0, MAX_PLIES, &plies, &ignored))
        return false;
    *value = (Value){text[0] == 'W' ? VALUE_WIN : VALUE_LOSS, (int)plies};
    return true;
}

Value value_of_outcome(int outcome, int player)
{
    if (outcome == OUTCOME_OPEN || outcome == OUTCOME_DRAW)
        return (Value){outcome == OUTCOME_OPEN ? VALUE_UNKNOWN : VALUE_DRAW, 0};
    return (Value){outcome == player ? VALUE_WIN : VALUE_LOSS, 0};
}

Value value_before_move(Value after, bool moves_again)
{
    if (after.kind != VALUE_WIN && after.kind != VALUE_LOSS)
        return after;
    bool wins = (after.kind == VALUE_WIN) == moves_again;
    return (Value){wins ? VALUE_WIN : VALUE_LOSS, after.plies + 1};
}

int value_compare(Value a, Value b)
{
    if (a.kind != b.kind)
        return (int)a.kind - (int)b.kind;
    return a.kind == VALUE_WIN ? b.plies - a.plies : a.plies - b.plies;
}
