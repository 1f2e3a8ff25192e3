/* The lines that passed between us and an engine in one game: the first few and the last few. */
#pragma once

#include "base/text.h"

enum { MESSAGES_KEPT = 3 };

/* One message, and what the engine printed after it. */
typedef struct {
    Text lines;
    int64_t printed;
} TranscriptStep;

/* All zeros is an empty one. */
typedef struct {
    TranscriptStep steps[MESSAGES_KEPT]; /* the first message, then the latest */
    int messages;
    int64_t printed;
} Transcript;

/* `direction` is '>' to the engine, or '<' from it. The line may hold any bytes. */
void transcript_add(Transcript *transcript, char direction, const char *line, size_t length);
void transcript_write(const Transcript *transcript, Text *out);
void transcript_free(Transcript *transcript);
