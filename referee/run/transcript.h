/* The lines that passed between us and an engine in one game: the first few and the last few. */
#pragma once

#include "base/text.h"

enum { MESSAGES_KEPT = 3 };

/* One message, and what the engine printed after it. */
typedef struct {
    Text lines;
    int64_t printed;
} Round;

/* All zeros is an empty one. */
typedef struct {
    Round rounds[MESSAGES_KEPT]; /* the first message, then the latest */
    int messages;
    int64_t printed;
} Exchange;

/* `direction` is '>' to the engine, or '<' from it. The line may hold any bytes. */
void exchange_add(Exchange *exchange, char direction, const char *line, size_t length);
void exchange_write(const Exchange *exchange, Text *out);
void exchange_free(Exchange *exchange);
