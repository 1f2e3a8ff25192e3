#include "player/complaints.h"

#include <string.h>

/* What the C library and each language say when they are refused. */
static const struct {
    const char *words;
    Resource resource;
} signs[] = {
    {"No space left", RESOURCE_DISK},
    {"quota exceeded", RESOURCE_DISK},
    {"File too large", RESOURCE_DISK},
    {"File size limit", RESOURCE_DISK},
    {"disk is full", RESOURCE_DISK},
    {"Input/output error", RESOURCE_DISK},
    {"Text file busy", RESOURCE_DISK},
    {"Resource temporarily unavailable", RESOURCE_TASKS},
    {"EAGAIN", RESOURCE_TASKS},
    {"Cannot fork", RESOURCE_TASKS},
    {"can't start new thread", RESOURCE_TASKS},
    {"native thread", RESOURCE_TASKS},
    {"OS thread", RESOURCE_TASKS},
    {"thread_create", RESOURCE_TASKS},
    {"not allocate", RESOURCE_MEMORY},
    {"not reserve", RESOURCE_MEMORY},
    {"failed to reserve", RESOURCE_MEMORY},
    {"failed to allocate", RESOURCE_MEMORY},
    {"failed to map", RESOURCE_MEMORY},
    {"allocation failed", RESOURCE_MEMORY},
    {"memory allocation of", RESOURCE_MEMORY},
    {"memory exhausted", RESOURCE_MEMORY},
    {"insufficient memory", RESOURCE_MEMORY},
    {"out of memory", RESOURCE_MEMORY},
    {"MemoryError", RESOURCE_MEMORY},
    {"bad_alloc", RESOURCE_MEMORY},
    {"ENOMEM", RESOURCE_MEMORY},
    {"Fatal process OOM", RESOURCE_MEMORY},
    {"Killed", RESOURCE_MEMORY},
    {"Killed", RESOURCE_CPU_TIME},
    {"signal: killed", RESOURCE_MEMORY},
    {"signal: killed", RESOURCE_CPU_TIME},
    {"CPU time limit", RESOURCE_CPU_TIME},
    {"Too many open files", RESOURCE_OPEN_FILES},
};

/* A compiler quotes source in a margin, as in "  12 | ", or above a line of carets. */
static bool is_quoted_source(const char *line)
{
    size_t margin = strspn(line, " 0123456789");
    const char *next = line + strcspn(line, "\n");
    next += *next == '\n';
    size_t marks = strspn(next, " \t~^");
    return (margin > 0 && line[margin] == '|') ||
           (memchr(next, '^', marks) && (next[marks] == '\n' || !next[marks]));
}

/* As in "'ENOMEM' undeclared". */
static bool is_quoted_name(const char *line, const char *found)
{
    static const char curly[] = "‘";
    size_t before = (size_t)(found - line);
    return (before > 0 && found[-1] == '\'') ||
           (before >= strlen(curly) && string_starts_with(found - strlen(curly), curly));
}

/* A phrase may begin a sentence or not, but a single word is a name: "Killed" is the shell's, and
 * "killed" is anyone's. */
static bool says(const char *output, const char *words)
{
    bool is_name = !strchr(words, ' ');
    for (const char *line = output; *line;) {
        const char *found = is_name ? strstr(line, words) : strcasestr(line, words);
        if (!found)
            return false;
        const char *newline = memrchr(line, '\n', (size_t)(found - line));
        line = newline ? newline + 1 : line;
        if (!is_quoted_source(line) && !(is_name && is_quoted_name(line, found)))
            return true;
        line = found + strcspn(found, "\n");
    }
    return false;
}

bool output_complains_of(const char *output, Resource resource)
{
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (signs[i].resource == resource && says(output, signs[i].words))
            return true;
    return false;
}

bool output_complains(const char *output)
{
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (says(output, signs[i].words))
            return true;
    return false;
}
