/* Makes entries of what the user names. A submission's files are copied to
 * STORE/entries/FINGERPRINT/, durably, and only that copy is ever built or run. These functions
 * block, print nothing and share no state, so they can run on a worker thread. */
#pragma once

#include "tournament/entry.h"

/* `[NAME=]PATH` or `[NAME=]@BUILTIN`. With a NULL store it only checks the argument and names the
 * entry, so that bad usage is found before a folder is made. `notes` gets a line on what was left
 * out. */
bool intake_argument(const char *store, const char *argument, Entry *entry, Strings *notes,
                     Error *error);

/* A file that was handed in as `file_name`. The entry gets its fingerprint, and any refusal. */
bool intake_upload(const char *store, const char *path, const char *file_name, Entry *entry,
                   Strings *notes, Error *error);

/* `NAME=COMMAND`, to run in the current folder. */
bool intake_command(const char *argument, Entry *entry, Error *error);

/* Gives a stored built-in today's fingerprint. True when that changed it. */
bool intake_refresh_builtin(Entry *entry);
