/* Cuts a stream of bytes into lines, in bounded memory. All zeros is a new one. */
#pragma once

#include "base/text.h"

enum { MAX_LINE_BYTES = 64 * 1024 };

typedef struct {
    size_t limit;    /* on a line; 0 stands for MAX_LINE_BYTES */
    Text unfinished; /* what has come since the last newline, up to the limit */
    bool is_too_long;
    int64_t taken;       /* bytes so far */
    int64_t line_offset; /* in the stream, of the line that is being handled or is unfinished */
} LineSplitter;

/* The line has no newline. One that is too long is cut at the limit. */
typedef void (*LineHandler)(void *context, const char *line, size_t length, bool is_too_long);

void line_splitter_feed(LineSplitter *splitter, const char *bytes, size_t length,
                        LineHandler on_line, void *context);
/* At the end of the stream: hands over a last line that has no newline. */
void line_splitter_finish(LineSplitter *splitter, LineHandler on_line, void *context);
void line_splitter_free(LineSplitter *splitter);
