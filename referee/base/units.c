#include "base/units.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

typedef struct {
    const char *name;
    int64_t worth;
} Unit;

static const Unit time_units[] = {
    {"ms", MILLISECOND}, {"s", SECOND}, {"sec", SECOND}, {"m", MINUTE},
    {"min", MINUTE},     {"h", HOUR},   {NULL, 0},
};

static const Unit size_units[] = {
    {"K", KIB},   {"KB", KIB}, {"KiB", KIB}, {"M", MIB},   {"MB", MIB},
    {"MiB", MIB}, {"G", GIB},  {"GB", GIB},  {"GiB", GIB}, {NULL, 0},
};

static const char *skip_spaces(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

/* Reads a plain decimal number and a unit; negative when the text is anything else. */
static double read_quantity(const char *text, const Unit *units)
{
    text = skip_spaces(text);
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || end != text + strspn(text, "0123456789."))
        return -1;
    const char *unit = skip_spaces(end);
    for (; units->name; units++) {
        size_t length = strlen(units->name);
        if (strncasecmp(unit, units->name, length) == 0 && *skip_spaces(unit + length) == '\0')
            return number * (double)units->worth + 0.5;
    }
    return -1;
}

bool parse_duration(const char *text, Nanos *duration, Error *error)
{
    double quantity = read_quantity(text, time_units);
    if (quantity < 0)
        return fail_usage(error,
                          "'%.60s' is not a duration. Give a number and a unit, "
                          "such as 250ms, 1.5s or 2m",
                          text);
    if (quantity >= (double)(24 * HOUR + 1))
        return fail_usage(error, "'%.60s' is too long. The most is 24h", text);
    *duration = (Nanos)quantity;
    return true;
}

#define BANK_EXAMPLES "such as 90s, or 5m+3s to add 3s for each move"

static bool holds_only(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

static bool parse_part(const char *whole, const char *part, Nanos *time, Error *error)
{
    if (holds_only(part, " "))
        return fail_usage(error, "'%.60s' lacks a time. Give one " BANK_EXAMPLES, whole);
    if (holds_only(part, " 0")) {
        *time = 0;
        return true;
    }
    if (holds_only(part, " 0123456789."))
        return fail_usage(error, "'%.60s' lacks a unit. Give each time one, " BANK_EXAMPLES, whole);
    if (read_quantity(part, time_units) < 0)
        return fail_usage(
            error, "'%.60s' is not a bank. Give one number and a unit, " BANK_EXAMPLES, whole);
    return parse_duration(part, time, error) &&
           (*time % MILLISECOND == 0 ||
            fail_usage(error, "'%.60s' has a fraction of a millisecond. Round it", whole));
}

bool parse_bank(const char *text, Nanos *bank, Nanos *increment, Error *error)
{
    size_t length = strcspn(text, "+");
    char *first = string_copy_part(text, length);
    *increment = 0;
    bool is_read = parse_part(text, first, bank, error) &&
                   (!text[length] || parse_part(text, text + length + 1, increment, error));
    free(first);
    return is_read && (*bank > 0 || fail_usage(error,
                                               "'%.60s' leaves no time for the first move. Give a "
                                               "time such as 90s, or leave --bank out for none",
                                               text));
}

bool parse_size(const char *text, int64_t *bytes, Error *error)
{
    double quantity = read_quantity(text, size_units);
    if (quantity < 0)
        return fail_usage(error,
                          "'%.60s' is not a size. Give a number and a unit, "
                          "such as 512M or 2G",
                          text);
    if (quantity >= (double)(1024 * GIB + 1))
        return fail_usage(error, "'%.60s' is too large. The most is 1024G", text);
    *bytes = (int64_t)quantity;
    return true;
}

bool parse_integer(const char *text, int64_t least, int64_t most, int64_t *number, Error *error)
{
    char *end = NULL;
    errno = 0;
    long long value = strtoll(text, &end, 10);
    if (end == text || *skip_spaces(end) != '\0' || errno != 0 || value < least || value > most)
        return fail_usage(error, "'%.60s' is not a whole number from %" PRId64 " to %" PRId64, text,
                          least, most);
    *number = value;
    return true;
}

Label duration_label(Nanos duration)
{
    Label label;
    int decimals = 0; /* %g would write the shortest with an exponent, which we do not read */
    for (Nanos unit = MILLISECOND; duration % unit != 0; unit /= 10)
        decimals++;
    if (duration > 0 && duration % SECOND == 0)
        snprintf(label.text, sizeof label.text, "%" PRId64 "s", duration / SECOND);
    else
        snprintf(label.text, sizeof label.text, "%.*fms", decimals, in_milliseconds(duration));
    return label;
}

Label bank_label(Nanos bank, Nanos increment)
{
    Label label = duration_label(bank);
    if (increment > 0)
        snprintf(label.text, sizeof label.text, "%.15s+%.15s", duration_label(bank).text,
                 duration_label(increment).text);
    return label;
}

Label size_label(int64_t bytes)
{
    Label label;
    if (bytes > 0 && bytes % GIB == 0)
        snprintf(label.text, sizeof label.text, "%" PRId64 "G", bytes / GIB);
    else if (bytes % MIB == 0)
        snprintf(label.text, sizeof label.text, "%" PRId64 "M", bytes / MIB);
    else
        snprintf(label.text, sizeof label.text, "%.15gK", (double)bytes / KIB);
    return label;
}

Label rough_duration_label(Nanos duration)
{
    Label label;
    int seconds = (int)(duration / SECOND % 60);
    int minutes = (int)(duration / MINUTE % 60);
    int hours = (int)(duration / HOUR);
    if (hours >= 48)
        snprintf(label.text, sizeof label.text, "%d days", (hours + 12) / 24);
    else if (hours > 0)
        snprintf(label.text, sizeof label.text, "%d h %d min", hours, minutes);
    else if (minutes > 0)
        snprintf(label.text, sizeof label.text, "%d min %d s", minutes, seconds);
    else if (seconds >= 10)
        snprintf(label.text, sizeof label.text, "%d s", seconds);
    else
        snprintf(label.text, sizeof label.text, "%.1f s", (double)duration / SECOND);
    return label;
}

Label time_left_label(Nanos duration)
{
    Label label;
    int64_t milliseconds = duration / MILLISECOND;
    if (duration < 10 * SECOND)
        snprintf(label.text, sizeof label.text, "%" PRId64 " ms", milliseconds);
    else
        snprintf(label.text, sizeof label.text, "%" PRId64 ".%d s", milliseconds / 1000,
                 (int)(milliseconds / 100 % 10));
    return label;
}
