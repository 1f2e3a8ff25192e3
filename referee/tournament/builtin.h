/* Our own engines as entries. */
#pragma once

#include "match/settings.h"

/* "random", "best", or "depthN"; the error is bad usage. */
bool builtin_check(const char *name, Error *error);
/* Refuses a depth that our engine could never finish: on a rules file it does not stop for the
 * clock. It asks the rules, and waits. */
bool builtin_check_depth(const Settings *settings, const char *name, Error *error);
char *builtin_fingerprint(const char *name);

/* The digits of "depth4"; NULL for another kind. */
const char *builtin_depth(const char *name);
