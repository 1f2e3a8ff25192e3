/* `perft`: how many lines of play there are of each length, to check a program's rules against. */
#include <inttypes.h>

#include "search/commands.h"
#include "search/count.h"
#include "search/streams.h"

bool run_perft(const Request *request, Error *error)
{
    LineCounter counter = line_counter_start(&request->history, UINT64_MAX);
    Text out = {0};
    bool ok = true;
    for (int length = 1; ok && length <= request->depth; length++) {
        uint64_t lines = line_counter_next(&counter);
        if (!(ok = game_check(request->history.game, error)))
            break;
        text_format(&out, "%" PRIu64 "\n", lines);
        ok = lines != UNCOUNTED
                 ? send_output(&out, error)
                 : fail_usage(error,
                              "the lines of length %d are too many to count in 64 bits. "
                              "Ask for %d at most",
                              length, length - 1);
    }
    text_free(&out);
    line_counter_free(&counter);
    return ok;
}
