#include "run/transcript.h"

#include <string.h>

#include "base/unicode.h"
#include "base/units.h"

enum { PRINTED_LINES_KEPT = 6, LONGEST_PRINTED_LINE = 200 };

static int rounds_kept(const Exchange *exchange)
{
    return exchange->messages < MESSAGES_KEPT ? exchange->messages : MESSAGES_KEPT;
}

static void start_round(Exchange *exchange)
{
    if (exchange->messages >= MESSAGES_KEPT) {
        text_free(&exchange->rounds[1].lines);
        memmove(&exchange->rounds[1], &exchange->rounds[2], (MESSAGES_KEPT - 2) * sizeof(Round));
        exchange->rounds[MESSAGES_KEPT - 1] = (Round){0};
    }
    exchange->messages++;
}

void exchange_add(Exchange *exchange, char direction, const char *line, size_t length)
{
    if (direction == '>')
        start_round(exchange);
    Round *round = &exchange->rounds[exchange->messages > 0 ? rounds_kept(exchange) - 1 : 0];
    size_t kept = length;
    if (direction == '<') {
        exchange->printed++;
        if (++round->printed > PRINTED_LINES_KEPT)
            return;
        kept = utf8_fit(line, length, LONGEST_PRINTED_LINE);
    }
    text_format(&round->lines, "%c ", direction);
    text_add_clean_line(&round->lines, line, kept);
    text_add(&round->lines, kept < length ? "...\n" : "\n");
}

void exchange_write(const Exchange *exchange, Text *out)
{
    int skipped = exchange->messages - rounds_kept(exchange);
    for (int i = 0; i < rounds_kept(exchange); i++) {
        const Round *round = &exchange->rounds[i];
        text_add(out, text_string(&round->lines));
        int64_t unseen = round->printed - PRINTED_LINES_KEPT;
        if (unseen > 0)
            text_format(out, "  (it printed %lld more line%s)\n", (long long)unseen,
                        plural(unseen));
        if (i == 0 && skipped > 0)
            text_format(out, "  (%d more turn%s)\n", skipped, plural(skipped));
    }
}

void exchange_free(Exchange *exchange)
{
    for (int i = 0; i < MESSAGES_KEPT; i++)
        text_free(&exchange->rounds[i].lines);
    *exchange = (Exchange){0};
}
