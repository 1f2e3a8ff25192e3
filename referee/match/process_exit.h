/* How an engine's or a build's processes came to an end. */
#pragma once

#include <stdio.h>
#include <string.h>

#include "base/units.h"

/* What every engine and build starts with: the usual size, which its author most likely had. */
#define STACK_BYTES (8 * MIB)

typedef enum {
    PROCESS_EXITED,         /* `code` is the exit code */
    PROCESS_SIGNALED,       /* `code` is the signal */
    PROCESS_STOPPED,        /* we ended it */
    PROCESS_NOT_EXECUTABLE, /* `code` is the errno of exec */
    PROCESS_OVER_MEMORY,
    PROCESS_OVER_PROCESSES,
    PROCESS_OVER_DISK,
    PROCESS_HOST_FAILED, /* no fault of the program; `code` is an errno, or 0 */
} ExitKind;

typedef struct {
    ExitKind kind;
    int code;
    int64_t peak_memory;
    int64_t disk_used;         /* at its end, if it was confined */
    bool has_overflowed_stack; /* known only of a launch that watches its stack */
    char failed_step[96];      /* for PROCESS_HOST_FAILED: "fork" */
} ProcessExit;

typedef struct {
    char text[192];
} FailureLabel;

/* "fork: Resource temporarily unavailable", for one that the host failed or would not run. */
static inline FailureLabel process_failure_label(const ProcessExit *process_exit)
{
    FailureLabel label;
    int code = process_exit->code;
    snprintf(label.text, sizeof label.text, "%s%s%s",
             process_exit->kind == PROCESS_NOT_EXECUTABLE ? "exec" : process_exit->failed_step,
             code ? ": " : "", code ? strerror(code) : "");
    return label;
}

static inline bool process_passed_a_limit(const ProcessExit *process_exit)
{
    ExitKind kind = process_exit->kind;
    return kind == PROCESS_OVER_MEMORY || kind == PROCESS_OVER_PROCESSES ||
           kind == PROCESS_OVER_DISK;
}

/* A shell passes on its child's death as an exit code. */
static inline bool process_died_of(const ProcessExit *process_exit, int signal_number)
{
    enum { SHELL_SIGNAL_BASE = 128 };
    if (process_exit->kind == PROCESS_EXITED)
        return process_exit->code == SHELL_SIGNAL_BASE + signal_number;
    return process_exit->kind == PROCESS_SIGNALED && process_exit->code == signal_number;
}
