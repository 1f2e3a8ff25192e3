/* A folder that a confined program writes in. It may be locked, too deep for any path, or changing
 * as we look, so these work by descriptors and follow no link. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t bytes, files;
    bool too_deep;
} DiskUse;

/* Adds what is beneath the folder to `use`, and gives up once that is over `most_files`. */
void untrusted_tree_measure(int folder, int64_t most_files, DiskUse *use);
/* Whether it is now empty. */
bool untrusted_tree_empty(int folder);
bool untrusted_tree_remove(const char *path);
/* Makes everything beneath the folder ours to read and remove. Pipes, and what is too deep, are
 * removed. */
void untrusted_tree_reclaim(int folder);
