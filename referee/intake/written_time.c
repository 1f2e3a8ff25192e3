#include "intake/written_time.h"

#include <string.h>

#include "base/memory.h"

enum { FIRST_YEAR = 1971 - 1900, LAST_YEAR = 9998 - 1900 };

/* The C library would take 31 February for a day in March. */
static bool is_on_calendar(struct tm parts)
{
    struct tm normal = parts;
    timegm(&normal);
    return parts.tm_year >= FIRST_YEAR && parts.tm_year <= LAST_YEAR &&
           normal.tm_mon == parts.tm_mon && normal.tm_mday == parts.tm_mday &&
           normal.tm_hour == parts.tm_hour;
}

time_t time_from_local(struct tm parts)
{
    parts.tm_isdst = -1;
    return is_on_calendar(parts) ? mktime(&parts) : 0;
}

time_t time_from_zoned(struct tm parts)
{
    long ahead = parts.tm_gmtoff;
    return is_on_calendar(parts) ? timegm(&parts) - ahead : 0;
}

time_t time_from_iso(const char *text)
{
    struct tm parts = {0};
    const char *rest = strptime(text, "%Y-%m-%d", &parts);
    rest = rest ? strptime(rest + (*rest == 'T'), " %H:%M:%S", &parts) : NULL;
    if (!rest)
        return 0;
    rest += strspn(rest, ".0123456789");
    rest += strspn(rest, " \n");
    if (!*rest)
        return time_from_local(parts);
    return strptime(rest, "%z", &parts) ? time_from_zoned(parts) : 0;
}

char *time_in_utc(time_t time)
{
    struct tm parts;
    char text[sizeof "2026-02-23T14:03:11Z"];
    bool is_known =
        time != 0 && gmtime_r(&time, &parts) && strftime(text, sizeof text, "%FT%TZ", &parts) > 0;
    return is_known ? string_copy(text) : NULL;
}
