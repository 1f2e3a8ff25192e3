/* The flags that keep a runtime within the memory limit, and small scripts that supply them when a
 * student's script or Makefile says just `java` or `python`. */
#pragma once

#include "base/units.h"
#include "builder/toolchain.h"

#define BUILD_MEMORY (2 * GIB)

int64_t wrappers_heap(int64_t memory);
void wrappers_add_flags(Strings *argv, ToolKind kind, int64_t memory);

/* The commands that wrappers stand for, with spaces between them. */
char *wrappers_names(void);

/* Returns a folder under STORE/builds/ for the front of PATH, or NULL. `tools` has TOOL_COUNT
 * items, NULL for each that is left out. The commands among the words of `idle`, which may be NULL,
 * do nothing. */
char *wrappers_make(const char *store, const Tool *const *tools, const char *idle, int64_t memory,
                    Error *error);
