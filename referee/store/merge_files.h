#pragma once

#include <stddef.h>

#include "base/error.h"

/* Copies the files at or beneath `name` in the folder `source` that the folder `target` lacks, and
 * counts them. Each appears whole or not at all. It follows no link. */
bool merge_files(const char *source, const char *target, const char *name, size_t *copied,
                 Error *error);
