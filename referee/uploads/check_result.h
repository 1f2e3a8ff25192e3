/* What `check` made of one upload. All of it is for its own students, and for no others. */
#pragma once

#include "base/json_read.h"
#include "base/memory.h"

typedef enum { STEP_PASSED, STEP_FAILED, STEP_SKIPPED } CheckOutcome;

typedef struct {
    char *title; /* "plays a game as player 1" */
    CheckOutcome outcome;
    char *remark; /* "12 moves", or NULL */
} CheckStep;

/* Every string is owned, valid UTF-8, and NULL where there is none. All zeros is no result. */
typedef struct {
    char *conditions; /* a digest of the rules, and the course's files and paths, that it was
                         checked with */
    char *program, *language;
    LIST_OF(CheckStep) steps;
    Strings figures; /* "Slowest move: 3.1 ms, of 1000 ms" */
    Strings notes;   /* sentences on close calls, and on files that were left out */

    /* Of the first failure. */
    char *cause, *detail, *evidence;
    char *exchange; /* the lines to and from the engine */
    char *position; /* drawn as text */
} CheckResult;

static inline bool check_result_has_passed(const CheckResult *result)
{
    return result->conditions && !result->detail;
}

CheckResult check_result_copy(const CheckResult *result);
void check_result_free(CheckResult *result);

/* An array of each step's `title`, `outcome` and `remark`. */
void check_result_write_steps(const CheckResult *result, const char *key, Text *out);
void check_result_write(const CheckResult *result, const char *key, Text *out);
/* Anything but a whole result reads as none. */
CheckResult check_result_read(const cJSON *object);
