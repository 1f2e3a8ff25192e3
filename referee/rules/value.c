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

Value value_before_move(Value after)
{
    if (after.kind == VALUE_WIN)
        return (Value){VALUE_LOSS, after.plies + 1};
    if (after.kind == VALUE_LOSS)
        return (Value){VALUE_WIN, after.plies + 1};
    return after;
}

int value_compare(Value a, Value b)
{
    if (a.kind != b.kind)
        return (int)a.kind - (int)b.kind;
    return a.kind == VALUE_WIN ? b.plies - a.plies : a.plies - b.plies;
}
