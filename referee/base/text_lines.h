/* Decoded lines, as a person typed or saved them. It never waits for more than the line that it
 * returns, so it can sit behind a pipe. */
#pragma once

#include "base/decoder.h"
#include "base/line_splitter.h"

enum { LONGEST_TEXT_LINE = 1 << 20 };

/* Set `read` and `source`, and leave the rest zero. */
typedef struct {
    /* Waits for some bytes, and returns how many it stored: 0 at the end of input. */
    size_t (*read)(void *source, void *buffer, size_t size);
    void *source;

    Text line;     /* the latest, without its ending */
    bool too_long; /* `line` is only its start */

    Decoder decoder;
    Text decoded;
    size_t next; /* in `decoded` */
    LineSplitter splitter;
    bool has_line;
} TextLines;

/* False at the end of input. */
bool text_lines_next(TextLines *input);
void text_lines_free(TextLines *input);
