/* The host's interpreters and compilers: where each really is, and what it must read. */
#pragma once

#include "base/memory.h"
#include "submission/language.h"

#define INTERPRETERS                                                                               \
    (TOOL_BIT(TOOL_PYTHON) | TOOL_BIT(TOOL_SBCL) | TOOL_BIT(TOOL_NODE) | TOOL_BIT(TOOL_JAVA))

typedef struct {
    char *path; /* absolute, and no version manager's shim */
    Strings readable;
    char *stamp; /* changes when the tool does */
    char *dud;   /* a command of its name that was passed over, because it does not work */
} Tool;

/* Threads may share one. */
typedef struct Toolchain Toolchain;

Toolchain *toolchain_open(void);
void toolchain_close(Toolchain *toolchain);

const char *tool_command(ToolKind kind);
const char *tool_language(ToolKind kind); /* "Java", or "a Makefile" */
const char *tool_package(ToolKind kind);  /* Debian's */

/* Adds the variables that keep it offline and self-contained. */
void tool_add_environment(ToolKind kind, Strings *environment);

/* Blocks the first time. The error is the host's, and names the package to install. */
const Tool *toolchain_find(Toolchain *toolchain, ToolKind kind, Error *error);
/* Of those that are there, as "A and B". It blocks likewise. */
char *toolchain_paths(Toolchain *toolchain, ToolSet tools);
