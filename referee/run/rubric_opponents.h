/* Keeps a folder's opponents those that its rubric names. */
#pragma once

#include "run/entry_changes.h"

/* Finds bad usage before anything is copied. */
bool rubric_opponents_check(const EntryChanges *changes, Error *error);
/* After the named entries have joined. It copies the opponents' files to `store`. */
bool rubric_opponents_update(EntryChanges *changes, const char *store, Error *error);
/* An opponent that cannot start would give everyone its points. `problem` is NULL if it can. */
bool rubric_opponent_check(const Entry *entry, const char *problem, Error *error);
bool rubric_opponents_check_built(const Entries *entries, Error *error);
