#include "grading/exports/points.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MAX_NUMBER_BYTES = 24, MAX_POINTS = 1000000000 };

static const char *end_of_number(const char *text)
{
    const char *end = text + strspn(text, DIGITS);
    while (end > text && (*end == '.' || *end == ',') && isdigit((unsigned char)end[1]))
        end += 1 + strspn(end + 1, DIGITS);
    return end;
}

/* `end` where it has none. */
static const char *find_decimal_mark(const char *text, const char *end, const char *thousands)
{
    const char *first = text + strspn(text, DIGITS);
    if (first == end)
        return end;
    const char *last = end - 1;
    while (isdigit((unsigned char)*last))
        last--;
    if (first != last)
        return *first == *last ? end : last;
    return end - last == 4 && *text != '0' && strchr(thousands, *last) ? end : last;
}

const char *points_read(const char *text, const char *thousands, double *points)
{
    const char *end = end_of_number(text);
    if (end == text || end - text > MAX_NUMBER_BYTES)
        return NULL;
    const char *mark = find_decimal_mark(text, end, thousands);
    double digits = 0;
    for (const char *at = text; at < end; at++)
        if (isdigit((unsigned char)*at))
            digits = 10 * digits + (*at - '0');
    *points = mark < end ? digits / pow(10, (double)(end - mark - 1)) : digits;
    return *points < MAX_POINTS ? end : NULL;
}

bool points_in_cell(const char *cell, double *points)
{
    const char *end = points_read(cell, ",", points);
    return end && !*end;
}

char points_decimal_mark(const char *cell)
{
    const char *end = end_of_number(cell);
    const char *mark = *end ? "" : find_decimal_mark(cell, end, ".,");
    return *mark;
}

int64_t points_in_hundredths(double grade, double out_of, double maximum)
{
    double points = maximum > 0 && out_of > 0 ? grade * maximum / out_of : grade;
    double most = maximum > 0 ? maximum : MAX_POINTS;
    /* A hair more, since 0.29 * 100 falls short of 29 in binary. */
    return (int64_t)fmax(0, fmin(round(points * 100 + 1e-6), floor(most * 100 + 1e-6)));
}

Label points_label(int64_t hundredths, char decimal_mark)
{
    Label label;
    snprintf(label.text, sizeof label.text, "%lld%c%02d", (long long)(hundredths / 100),
             decimal_mark, (int)(hundredths % 100));
    return label;
}
