/* Submissions that would have the same name. */
#pragma once

#include "intake/submission.h"

/* Gives each a suffix of its own. */
void settle_clashes(Submissions *all);

char *name_with_suffix(const char *name, const char *key);
/* A marked name can be taken too, and of two entries with one name only one would play. */
void add_unused_suffix(char **name, const char *key, Strings *taken);
