/* Our own engines as entries. */
#pragma once

#include "base/error.h"

/* "random", "best", or "depthN"; the error is bad usage. */
bool builtin_check(const char *name, Error *error);
char *builtin_fingerprint(const char *name);

/* The digits of "depth4"; NULL for another kind. */
const char *builtin_depth(const char *name);
