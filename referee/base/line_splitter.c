#include "base/line_splitter.h"

#include <string.h>

static size_t room_in(const LineSplitter *splitter)
{
    return (splitter->limit ? splitter->limit : MAX_LINE_BYTES) - splitter->unfinished.length;
}

static void hold(LineSplitter *splitter, const char *bytes, size_t length)
{
    size_t room = room_in(splitter);
    splitter->is_too_long |= length > room;
    text_add_bytes(&splitter->unfinished, bytes, length < room ? length : room);
}

void line_splitter_finish(LineSplitter *splitter, LineHandler on_line, void *context)
{
    if (splitter->unfinished.length > 0)
        on_line(context, splitter->unfinished.data, splitter->unfinished.length,
                splitter->is_too_long);
    text_truncate(&splitter->unfinished, 0);
    splitter->is_too_long = false;
}

void line_splitter_feed(LineSplitter *splitter, const char *bytes, size_t length,
                        LineHandler on_line, void *context)
{
    const char *end = bytes + length;
    splitter->taken += (int64_t)length;
    for (const char *newline; (newline = memchr(bytes, '\n', (size_t)(end - bytes)));) {
        size_t part = (size_t)(newline - bytes);
        if (splitter->unfinished.length == 0 && part <= room_in(splitter)) {
            on_line(context, bytes, part, false);
        } else {
            hold(splitter, bytes, part);
            line_splitter_finish(splitter, on_line, context);
        }
        bytes = newline + 1;
        splitter->line_offset = splitter->taken - (end - bytes);
    }
    hold(splitter, bytes, (size_t)(end - bytes));
}

void line_splitter_free(LineSplitter *splitter)
{
    text_free(&splitter->unfinished);
    *splitter = (LineSplitter){.limit = splitter->limit};
}
