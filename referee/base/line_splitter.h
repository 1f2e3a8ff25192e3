/* Cuts a stream of bytes into lines, in bounded memory. All zeros is a new one. */
#pragma once

#include "base/text.h"

enum { MAX_LINE_BYTES = 64 * 1024 };

typedef struct {
    Text unfinished; /* what has come since the last newline, up to the limit */
    bool is_too_long;
} LineSplitter;

/* The line has no newline. One that is too long is cut to MAX_LINE_BYTES. */
typedef void (*LineHandler)(void *context, const char *line, size_t length, bool is_too_long);

void line_splitter_feed(LineSplitter *splitter, const char *bytes, size_t length,
                        LineHandler on_line, void *context);
void line_splitter_free(LineSplitter *splitter);
