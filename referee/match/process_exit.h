/* How an engine's or a build's processes came to an end. */
#pragma once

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
    char failed_step[96]; /* for PROCESS_HOST_FAILED: "fork" */
} ProcessExit;
