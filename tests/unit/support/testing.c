#include "testing.h"

#include "rules/options.h"

History line_after(const Game *game, const char *option, const char *moves)
{
    Error error;
    Options options = options_preset(game);
    assert_true(!option || options_assign(game, &options, option, &error));
    History history = history_start(game, &options);
    if (!history_parse(&history, moves, &error))
        fail_msg("%s: %s", moves, error.message);
    return history;
}
