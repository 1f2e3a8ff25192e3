/* Lines as a person typed or saved them: UTF-8, UTF-16 or Windows-1252, with any line ending. It
 * never waits for more than the line that it returns, so it can sit behind a pipe. */
#pragma once

#include "base/text.h"

enum { LONGEST_TEXT_LINE = 1 << 20 };

typedef enum { ENCODING_UNSEEN, ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

/* Set `read` and `source`, and leave the rest zero. */
typedef struct {
    /* Waits for some bytes, and returns how many it stored: 0 at the end of input. */
    size_t (*read)(void *source, void *buffer, size_t size);
    void *source;

    Text line;     /* the latest, as UTF-8 without its ending */
    bool too_long; /* `line` is only its start */

    Encoding encoding;
    bool after_carriage_return;
    size_t next, end;
    unsigned char buffer[4096];
} TextLines;

/* False at the end of input. */
bool text_lines_next(TextLines *input);
void text_lines_free(TextLines *input);
