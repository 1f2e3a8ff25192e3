/* The host's interpreters and compilers: where each really is, and what it must read. */
#pragma once

#include "base/memory.h"

typedef enum {
    TOOL_PYTHON,
    TOOL_SBCL,
    TOOL_NODE,
    TOOL_JAVA,
    TOOL_JAVAC,
    TOOL_CC,
    TOOL_CXX,
    TOOL_MAKE,
    TOOL_COUNT,
} ToolKind;

typedef unsigned ToolSet;
#define TOOL_BIT(kind) (1U << (unsigned)(kind))
#define INTERPRETERS                                                                               \
    (TOOL_BIT(TOOL_PYTHON) | TOOL_BIT(TOOL_SBCL) | TOOL_BIT(TOOL_NODE) | TOOL_BIT(TOOL_JAVA))

typedef struct {
    char *path; /* absolute, and no version manager's shim */
    Strings readable;
    char *stamp; /* changes when the tool does */
} Tool;

/* Threads may share one. */
typedef struct Toolchain Toolchain;

Toolchain *toolchain_open(void);
void toolchain_close(Toolchain *toolchain);

const char *tool_command(ToolKind kind);

/* Blocks the first time. The error is the host's, and names the package to install. */
const Tool *toolchain_find(Toolchain *toolchain, ToolKind kind, Error *error);

/* Adds what a tool installed under `prefix` needs: never a folder that holds a user's own files. */
void toolchain_add_prefix(Strings *readable, const char *prefix);
