/* Lines from a descriptor, however they were saved: UTF-8, UTF-16 or Windows-1252, with any line
 * ending. It never waits for more than the line that it returns, so it can sit behind a pipe. */
#pragma once

#include "base/text.h"

enum { LONGEST_INPUT_LINE = 1 << 20 };

typedef enum { ENCODING_UNSEEN, ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

/* Set `descriptor`, and leave the rest zero. */
typedef struct {
    int descriptor;
    Text line;     /* the latest, as UTF-8 without its ending */
    bool too_long; /* `line` is only its start */
    int failure;   /* the errno of a failed read, which ends the input */

    Encoding encoding;
    bool after_carriage_return;
    size_t next, end;
    unsigned char buffer[4096];
} Input;

/* False at the end of input. */
bool input_read_line(Input *input);

/* Frees it. False if the input ended in a failed read. */
bool input_close(Input *input, Error *error);
