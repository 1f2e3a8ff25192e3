#pragma once

#include "store/merge.h"

/* Appends each line of the sources' logs that the target's log lacks. */
bool merge_log(Folder *target, Merge *merge, Error *error);
