#include "match/excerpt.h"

#include <inttypes.h>

#include "base/unicode.h"

void excerpt_add(Excerpt *excerpt, const char *bytes, size_t length)
{
    excerpt->total += length;
    size_t head_room = excerpt->head_limit - excerpt->head.length;
    size_t to_head = length < head_room ? length : head_room;
    text_add_bytes(&excerpt->head, bytes, to_head);

    size_t to_tail =
        length - to_head < excerpt->tail_limit ? length - to_head : excerpt->tail_limit;
    text_add_bytes(&excerpt->tail, bytes + length - to_tail, to_tail);
    /* Trimming only at twice the limit keeps a flood of short lines cheap. */
    if (excerpt->tail.length > 2 * excerpt->tail_limit)
        text_drop_front(&excerpt->tail, excerpt->tail.length - excerpt->tail_limit);
}

void excerpt_write(const Excerpt *excerpt, Text *out)
{
    const Text *tail = &excerpt->tail;
    size_t kept = tail->length < excerpt->tail_limit ? tail->length : excerpt->tail_limit;
    uint64_t left_out = excerpt->total - excerpt->head.length - kept;

    Text whole = {0};
    text_add_bytes(&whole, excerpt->head.data, excerpt->head.length);
    if (left_out > 0 && excerpt->head.length > 0)
        text_format(&whole, "\n[%" PRIu64 " bytes left out]\n", left_out);
    text_add_bytes(&whole, text_string(tail) + tail->length - kept, kept);
    text_add_clean(out, text_string(&whole), whole.length);
    text_free(&whole);
}

void excerpt_clear(Excerpt *excerpt)
{
    text_free(&excerpt->head);
    text_free(&excerpt->tail);
    excerpt->total = 0;
}
