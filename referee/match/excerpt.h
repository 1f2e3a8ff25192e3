/* The start and the end of a stream that may never stop. */
#pragma once

#include "base/text.h"

typedef struct {
    size_t head_limit, tail_limit; /* set these, and leave the rest zero */
    Text head, tail;
    uint64_t total;
} Excerpt;

void excerpt_add(Excerpt *excerpt, const char *bytes, size_t length);
/* Adds it cleaned. A line says how much is left out between a head and the tail. */
void excerpt_write(const Excerpt *excerpt, Text *out);
/* Empties it, and keeps the limits. */
void excerpt_clear(Excerpt *excerpt);
