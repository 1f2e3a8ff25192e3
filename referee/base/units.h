/* Durations, sizes and counts, as people type and read them. */
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef int64_t Nanos;

#define MICROSECOND ((Nanos)1000)
#define MILLISECOND (1000 * MICROSECOND)
#define SECOND (1000 * MILLISECOND)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)

#define KIB ((int64_t)1024)
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)

static inline double in_milliseconds(Nanos duration)
{
    return (double)duration / MILLISECOND;
}

/* "250ms", "1.5s", "2m": at most 24 hours. */
bool parse_duration(const char *text, Nanos *duration, Error *error);

/* "60s" or "1m+500ms", in whole milliseconds. */
bool parse_bank(const char *text, Nanos *bank, Nanos *increment, Error *error);

/* "512M", "2G", "64MB": at most 1024G. */
bool parse_size(const char *text, int64_t *bytes, Error *error);

bool parse_integer(const char *text, int64_t least, int64_t most, int64_t *number, Error *error);

/* A short string by value, for use within one expression: `duration_label(limit).text`. */
typedef struct {
    char text[32];
} Label;

/* These three are exact, and read back by the functions above. */
Label duration_label(Nanos duration);
Label bank_label(Nanos bank, Nanos increment);
Label size_label(int64_t bytes);

/* Rounded for a person: "45 s", "3 min 20 s", "2 h 5 min". */
Label rough_duration_label(Nanos duration);

/* Rounded down, as a clock shows what is left: "850 ms", "59.2 s". */
Label time_left_label(Nanos duration);

/* "1 game", "2 games". */
static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}
