/* `perft`: how many lines of play there are of each length, to check a program's rules against. */
#include <inttypes.h>

#include "search/commands.h"
#include "search/count.h"

bool run_perft(const Request *request, Error *error)
{
    LineCounter *counter = line_counter_create(request->engine->game, UINT64_MAX);
    Text out = {0};
    uint64_t lines = 1;
    bool ok = true;
    for (int length = 1; ok && length <= request->depth; length++) {
        if (lines > 0)
            lines = count_lines(counter, &request->line.position, length);
        text_format(&out, "%" PRIu64 "\n", lines);
        ok = lines != UNCOUNTED
                 ? send_output(&out, error)
                 : fail_usage(error,
                              "the lines of length %d are too many to count in 64 bits. "
                              "Ask for %d at most",
                              length, length - 1);
    }
    text_free(&out);
    line_counter_destroy(counter);
    return ok;
}
