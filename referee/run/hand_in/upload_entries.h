/* From what students have handed in to the tournament's entries. */
#pragma once

#include "run/entry_changes.h"
#include "uploads/uploads.h"

/* Has each version that plays join, and each other entry that was uploaded here leave. */
void upload_entries_update(const Uploads *uploads, EntryChanges *changes);

/* Deletes the versions past those that are kept, with their copies and builds in `store`. */
void upload_entries_prune(Uploads *uploads, const Tournament *tournament, const char *store);
