/* How code beneath cli/ tells the user of things as they happen, without printing. */
#pragma once

#include "base/error.h"

typedef struct {
    void (*note)(const char *format, ...) PRINTF_LIKE(1);
    void (*warn)(const char *format, ...) PRINTF_LIKE(1);
    Status (*fail)(const Error *error); /* returns the error's exit code */
} Notifier;
