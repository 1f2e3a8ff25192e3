/* Makes entries of a whole class, as intake.h does of one submission. */
#pragma once

#include "base/units.h"
#include "tournament/entry.h"

/* Puts every submission in a folder or an archive into `entries`. One that cannot be taken becomes
 * an entry with a `refusal`. `notes` gets a line on each thing that was skipped or guessed. */
bool intake_class(const char *store, const char *path, Entries *entries, Strings *notes,
                  Error *error);

/* What is still being written. Keep the stored versions, and look again after the quiet period. */
typedef struct {
    Strings names;
    bool whole_class; /* it is an archive, and nothing was taken from it */
} Unsettled;

/* The same, leaving out each submission that changed within `quiet` or while it was being read, or
 * whose upload has stalled. */
bool intake_class_settled(const char *store, const char *path, Nanos quiet, Entries *entries,
                          Strings *notes, Unsettled *unsettled, Error *error);
