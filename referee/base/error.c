#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    error->lacking_tool = NULL;
    error->is_of_rules = false;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    /* Any call can be the one that runs out, and the fix is always the same. */
    size_t length = strlen(error->message);
    if (status == STATUS_HOST && strcasestr(error->message, "too many open files") &&
        !strstr(error->message, "ulimit"))
        snprintf(error->message + length, sizeof error->message - length,
                 ". Raise `ulimit -n`, or lower --jobs");
}

void error_prefix(Error *error, const char *format, ...)
{
    Error inner = *error;
    char context[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_set(error, inner.status, "%s: %s", context, inner.message);
    error->lacking_tool = inner.lacking_tool;
    error->is_of_rules = inner.is_of_rules;
}

void error_append(Error *error, const char *format, ...)
{
    Error inner = *error;
    char ending[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ending, sizeof ending, format, arguments);
    va_end(arguments);
    int room = (int)(sizeof error->message - 1 - strlen(ending));
    error_set(error, inner.status, "%.*s%s", room, inner.message, ending);
    error->lacking_tool = inner.lacking_tool;
    error->is_of_rules = inner.is_of_rules;
}
