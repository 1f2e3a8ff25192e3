/* `explain`: the tree that --depth N searches. */
#include "search/commands.h"
#include "search/explain/print.h"
#include "search/streams.h"

bool run_explain(const Request *request, Error *error)
{
    if (history_is_over(&request->history))
        return fail_usage(error, "the game is over after these moves. Leave out the last one");
    Tree tree = tree_search(request->engine, &request->history, request->depth);
    Text out = {0};
    if (request->dot)
        tree_write_dot(&tree, &out);
    else
        tree_write_text(&tree, &out);
    bool sent = game_check(request->history.game, error) && send_output(&out, error);
    text_free(&out);
    tree_free(&tree);
    return sent;
}
