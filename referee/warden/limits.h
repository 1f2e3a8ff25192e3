/* How much a confined program may use, all its processes together. */
#pragma once

#include "base/units.h"

#define ENGINE_DISK (64 * MIB)
#define BUILD_DISK (512 * MIB)
#define LEAST_BUILD_MEMORY (2 * GIB)

enum {
    ENGINE_TASKS = 128,
    ENGINE_FILES = 2000,
    BUILD_TASKS = 256,
    BUILD_FILES = 20000,
    OPEN_FILES_EACH = 512,
};

typedef struct {
    int64_t memory;
    int64_t tasks; /* processes and threads */
    int64_t disk;
    int64_t files;
} Limits;

static inline Limits limits_for(bool is_build, int64_t memory)
{
    if (!is_build)
        return (Limits){memory, ENGINE_TASKS, ENGINE_DISK, ENGINE_FILES};
    return (Limits){memory > LEAST_BUILD_MEMORY ? memory : LEAST_BUILD_MEMORY, BUILD_TASKS,
                    BUILD_DISK, BUILD_FILES};
}
