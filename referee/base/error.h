/* Errors travel up as values; only a command prints one. */
#pragma once

#include <stdbool.h>

/* The programs' exit codes. An error carries the one that it should end in. */
typedef enum {
    STATUS_DONE = 0,
    STATUS_NO = 1,
    STATUS_USAGE = 2,
    STATUS_HOST = 3,
    STATUS_INTERRUPTED = 130,
} Status;

typedef struct {
    Status status;
    char message[1024];       /* the cause, and what to do next */
    const char *lacking_tool; /* a constant: the command that is missing or broken, or NULL */
    bool is_of_rules;         /* a rules file failed, so no move, record or engine is to blame */
} Error;

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))

/* `%m` in the format stands for errno's text. */
void error_set(Error *error, Status status, const char *format, ...) PRINTF_LIKE(3);

/* Puts "CONTEXT: " before the message. */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* Adds to the end of the message. If both do not fit, the older part is cut. */
void error_append(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* These are false, so that a function can end with `return fail_usage(error, ...)`. */
#define fail_usage(error, ...) (error_set(error, STATUS_USAGE, __VA_ARGS__), failed())
#define fail_host(error, ...) (error_set(error, STATUS_HOST, __VA_ARGS__), failed())
#define fail_within(error, ...) (error_prefix(error, __VA_ARGS__), failed())

static inline bool failed(void)
{
    return false;
}
