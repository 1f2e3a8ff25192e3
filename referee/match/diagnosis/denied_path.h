/* The path in a "Permission denied" that an engine or a build printed, and what to say of it. These
 * only read text; player/closed_path.h asks the machine about it. */
#pragma once

#include "base/memory.h"

/* What may be such an absolute path, the last first. They are the program's own words. */
Strings denied_paths_find(const char *output);

/* Sentences for a public `detail`. `path` must be one that anybody may be told, or NULL. */
char *denied_path_advice(const char *path);
