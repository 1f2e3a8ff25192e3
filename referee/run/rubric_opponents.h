/* Keeps a folder's opponents those that its rubric names. */
#pragma once

#include "run/entry_changes.h"

/* Finds bad usage before anything is copied. */
bool rubric_opponents_check(const EntryChanges *changes, Error *error);
/* After the named entries have joined. It copies the opponents' files to `store`. */
bool rubric_opponents_update(EntryChanges *changes, const char *store, Error *error);
/* An opponent that cannot play would give everyone full marks. */
bool rubric_opponents_check_built(const Entries *entries, Error *error);
