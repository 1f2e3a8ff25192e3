#include "grading/exports/likeness.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "intake/roster/spelling.h"

enum { MAX_COMPARED = 100, MAX_SLIPS = 2 };

/* Levenshtein's: how many letters must be added, dropped or changed. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t length = strnlen(b, MAX_COMPARED);
    size_t costs[MAX_COMPARED + 1];
    for (size_t j = 0; j <= length; j++)
        costs[j] = j;
    for (size_t i = 0; i < MAX_COMPARED && a[i]; i++) {
        size_t diagonal = costs[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t changed = diagonal + (a[i] != b[j - 1]);
            diagonal = costs[j];
            costs[j] = MIN(changed, MIN(costs[j], costs[j - 1]) + 1);
        }
    }
    return costs[length];
}

size_t heading_distance(const char *typed, const char *heading)
{
    char *a = name_fold(typed);
    char *b = name_fold(heading);
    bool contains = *a && *b && (strstr(a, b) || strstr(b, a));
    size_t distance = edit_distance(a, b) + (contains ? 0 : MAX_COMPARED + 1);
    free(a);
    free(b);
    return distance;
}

/* Its numbers without their leading zeros, or else all the rest. Free it. */
static char *part_of(const char *heading, bool is_numbers)
{
    char *part = name_fold(heading);
    size_t length = 0;
    bool in_number = false;
    for (const char *at = part; *at; at++) {
        bool is_digit = isdigit((unsigned char)*at);
        in_number = is_digit && (in_number || *at != '0');
        if (is_numbers ? in_number : !is_digit)
            part[length++] = *at;
    }
    part[length] = '\0';
    return part;
}

/* As "hw" is for "homework". */
static bool abbreviates(const char *brief, const char *whole)
{
    if (*brief != *whole)
        return false;
    for (; *whole; whole++)
        brief += *brief == *whole;
    return !*brief;
}

static bool words_are_alike(const char *a, const char *b)
{
    size_t slips = MIN(MAX_SLIPS, MAX(strlen(a), strlen(b)) / 2);
    return edit_distance(a, b) <= slips || abbreviates(a, b) || abbreviates(b, a) ||
           (*a && *b && (strstr(a, b) || strstr(b, a)));
}

bool heading_may_be_meant(const char *typed, const char *heading)
{
    char *parts[] = {part_of(typed, true), part_of(heading, true), part_of(typed, false),
                     part_of(heading, false)};
    bool numbers_agree = !*parts[0] || !*parts[1] || strcmp(parts[0], parts[1]) == 0;
    bool may_be = numbers_agree && words_are_alike(parts[2], parts[3]);
    for (size_t i = 0; i < 4; i++)
        free(parts[i]);
    return may_be;
}
