/* Joins the folders of one tournament. It only ever adds to the target, so it is safe to repeat,
 * and to kill at any point. */
#pragma once

#include "store/folder.h"

/* What became of the target's entries and rounds, where the sources had more. */
typedef enum { SIZE_UNCHANGED, SIZE_GROWN, SIZE_KEPT_SMALLER } SizeChange;

typedef struct {
    Strings sources;
    Shard part; /* makes the target this shard, with its games only; all zeros takes everything */

    size_t new_games, new_voids;
    Strings damage; /* a message for each damaged line of a source; those are not copied */
    SizeChange size;
} Merge;

/* Opens or makes the target, and leaves it open. Call folder_close whether it fails or not. */
bool merge_into(Folder *target, const char *path, Merge *merge, Error *error);
