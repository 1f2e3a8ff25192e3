#include "uploads/deadline.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "intake/written_time.h"

enum { FIRST_YEAR = 1971 - 1900, LAST_YEAR = 2200 - 1900 }; /* Nanos end in 2262 */

/* strptime would take "2:5" for a time, and "23:5" is more likely a slip. */
static const char *read_digits(const char *text, int count, char separator, int *number)
{
    if (text && separator && *text == separator)
        text++;
    *number = 0;
    for (int i = 0; text && i < count; i++, text++) {
        if (!isdigit((unsigned char)*text))
            return NULL;
        *number = *number * 10 + (*text - '0');
    }
    return text;
}

static const char *read_date(const char *text, struct tm *parts)
{
    text = read_digits(text, 4, 0, &parts->tm_year);
    text = read_digits(text, 2, '-', &parts->tm_mon);
    text = read_digits(text, 2, '-', &parts->tm_mday);
    parts->tm_year -= 1900;
    parts->tm_mon--;
    return text;
}

static const char *read_time(const char *text, struct tm *parts, Nanos *fraction)
{
    text = read_digits(text, 2, 0, &parts->tm_hour);
    text = read_digits(text, 2, ':', &parts->tm_min);
    if (text && (*text == ':' || isdigit((unsigned char)*text)))
        text = read_digits(text, 2, ':', &parts->tm_sec);
    if (!text || (*text != '.' && *text != ','))
        return text;
    for (Nanos unit = SECOND / 10; isdigit((unsigned char)*++text); unit /= 10)
        *fraction += (*text - '0') * unit;
    return text;
}

/* 1 for most; 0 for one that the clocks skip, and 2 for one that they repeat. */
static int count_local_moments(struct tm parts)
{
    int count = 0;
    for (int is_summer = 0; is_summer <= 1; is_summer++) {
        struct tm normal = parts;
        normal.tm_isdst = is_summer;
        mktime(&normal);
        count += normal.tm_isdst == is_summer && normal.tm_hour == parts.tm_hour &&
                 normal.tm_min == parts.tm_min;
    }
    return count;
}

/* In UTC, as it is stored: an offset can move a time into another year. */
static bool can_be_stored(time_t seconds)
{
    struct tm parts;
    return gmtime_r(&seconds, &parts) && parts.tm_year >= FIRST_YEAR && parts.tm_year <= LAST_YEAR;
}

bool deadline_parse(const char *text, Nanos *deadline, Error *error)
{
    text += strspn(text, " ");
    *deadline = 0;
    if (strcasecmp(text, "none") == 0)
        return true;
    struct tm parts = {0};
    Nanos fraction = 0;
    const char *rest = read_date(text, &parts);
    if (rest && !*rest)
        return fail_usage(error, "a day has a start and an end. Add the time, as in %.10sT23:59",
                          text);
    rest = rest && strchr("Tt ", *rest) ? read_time(rest + 1, &parts, &fraction) : NULL;
    rest = rest ? rest + strspn(rest, " ") : NULL;
    bool is_local = rest && !*rest;
    rest = rest && !is_local ? strptime(rest, "%z ", &parts) : rest;
    if (!rest || *rest)
        return fail_usage(error,
                          "'%.60s' is not a time such as 2027-03-15T23:59, or with an offset, "
                          "2027-03-15T23:59+01:00",
                          text);
    time_t seconds = is_local ? time_from_local(parts) : time_from_zoned(parts);
    if (!can_be_stored(seconds) || parts.tm_min > 59 || parts.tm_sec > 59)
        return fail_usage(error, "there is no such time as '%.60s'. A day ends with 23:59:59",
                          text);
    if (is_local && count_local_moments(parts) != 1)
        return fail_usage(error, "the clocks change at '%.60s'. Add an offset, such as +01:00",
                          text);
    *deadline = seconds * SECOND + fraction / MILLISECOND * MILLISECOND;
    return true;
}

Label moment_label(Nanos time)
{
    Label label = {0};
    struct tm parts = {0};
    gmtime_r(&(time_t){time / SECOND}, &parts);
    size_t length = strftime(label.text, sizeof label.text, "%FT%T", &parts);
    snprintf(label.text + length, sizeof label.text - length, ".%03dZ",
             (int)(time % SECOND / MILLISECOND));
    return label;
}

Label local_moment_label(Nanos time)
{
    Label label = {0};
    struct tm parts = {0};
    localtime_r(&(time_t){time / SECOND}, &parts);
    strftime(label.text, sizeof label.text, "%F %T %Z", &parts);
    return label;
}
