/* Reads games.jsonl line by line, in constant memory. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { MAX_LOG_LINE = 1 << 20 };

typedef struct {
    const char *bytes; /* without the newline. A line over MAX_LOG_LINE is cut there. */
    size_t length;
    int64_t offset;
    size_t number;    /* from 1 */
    bool has_newline; /* only the last line can lack one: it is torn, or still being written */
} LogLine;

/* Returns false, with the error set, to stop. */
typedef bool (*LogLineHandler)(void *context, const LogLine *line, Error *error);

bool log_file_read(int descriptor, LogLineHandler handle, void *context, Error *error);
