#include "testing.h"

#include "rules/options.h"
#include "submission/disk_tree.h"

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

MoveList legal_of(const History *history)
{
    MoveList legal;
    history_legal(history, &legal);
    return legal;
}

History line_with(History history, Move move)
{
    assert_true(history_allows(&history, move));
    history_play(&history, move);
    return history;
}

void put_file(const char *root, const char *path, const char *text)
{
    Error error;
    File file = {.path = (char *)path, .bytes = {(char *)text, strlen(text), 0}};
    assert_true(disk_tree_write(root, &file, 0644, &error));
}

void assert_owned_equal(char *owned, const char *expected)
{
    assert_string_equal(owned ? owned : "NULL", expected);
    free(owned);
}
