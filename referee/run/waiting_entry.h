/* An entry that the host cannot build yet. It plays no game, and so loses none. */
#pragma once

#include "base/notifier.h"
#include "tournament/entry.h"

/* After each try to build it: sets or clears `waits_for`, and warns if that is news. `build_error`
 * is NULL unless the host failed. */
void waiting_entry_note(Entry *entry, const Error *build_error, const Notifier *notifier);

/* What was stored may be of another host, or of this one before it was mended. */
void waiting_entries_forget(Entries *entries);
