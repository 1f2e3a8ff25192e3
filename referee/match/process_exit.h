/* How an engine's or a build's processes came to an end. */
#pragma once

#include <stdint.h>

typedef enum {
    ENDING_EXITED,         /* `code` is the exit code */
    ENDING_SIGNALED,       /* `code` is the signal */
    ENDING_STOPPED,        /* we ended it */
    ENDING_NOT_EXECUTABLE, /* `code` is the errno of exec */
    ENDING_OVER_MEMORY,
    ENDING_OVER_PROCESSES,
    ENDING_OVER_DISK,
    ENDING_HOST_FAILED, /* no fault of the program; `code` is an errno, or 0 */
} EndingKind;

typedef struct {
    EndingKind kind;
    int code;
    int64_t peak_memory;
    char failed_step[96]; /* for ENDING_HOST_FAILED: "fork" */
} Ending;
