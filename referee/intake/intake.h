/* Makes entries of what the user names. A submission's files are copied to
 * STORE/entries/FINGERPRINT/, durably, and only that copy is ever built or run. These functions
 * block, print nothing and share no state, so they can run on a worker thread. */
#pragma once

#include "base/units.h"
#include "tournament/entry.h"

/* `[NAME=]PATH` or `[NAME=]@BUILTIN`. With a NULL store it only checks the argument and names the
 * entry, so that bad usage is found before a folder is made. */
bool intake_argument(const char *store, const char *argument, Entry *entry, Error *error);

/* `NAME=COMMAND`, to run in the current folder. */
bool intake_command(const char *argument, Entry *entry, Error *error);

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

/* A stored submission keeps its name when another that clashes with it comes or goes. */
void intake_keep_names(const Entries *stored, Entries *submissions);

/* Gives a stored built-in today's fingerprint. True when that changed it. */
bool intake_refresh_builtin(Entry *entry);

/* Adds a line for each set of entries that are identical to each other, to a starter, or to one of
 * our engines. */
void intake_find_copies(const char *store, const Entries *entries, Strings *notes);
