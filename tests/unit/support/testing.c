#include "testing.h"

#include "rules/options.h"

Line line_after(const Game *game, const char *option, const char *moves)
{
    Error error;
    Options options = options_preset(game);
    assert_true(!option || options_assign(game, &options, option, &error));
    Line line = line_start(game, &options);
    if (!line_parse(&line, moves, &error))
        fail_msg("%s: %s", moves, error.message);
    return line;
}
