/* Puts copies of submissions under STORE/entries/. A copy is there whole, or not at all. */
#pragma once

#include "submission/bundle.h"
#include "tournament/entry.h"

/* Start with all zeros but `store`. */
typedef struct {
    const char *store;
    char *incoming;  /* where new copies wait until they are on the disk */
    Strings waiting; /* their fingerprints */
} EntryStore;

/* The files are sorted, and are stored as they are. */
bool entry_store_put_files(EntryStore *entry_store, const Files *files, const char *fingerprint,
                           Error *error);
/* Tidies the bundle, and gives the entry its fingerprint, and any refusal. */
bool entry_store_put(EntryStore *entry_store, Bundle *bundle, Entry *entry, Error *error);
/* Waits for the disk, once for all that was put, and moves the copies into place. */
bool entry_store_commit(EntryStore *entry_store, Error *error);
void entry_store_close(EntryStore *entry_store);

/* A note of which copy some files became, so that a watched class need not be read again while its
 * files' sizes and times, the `signature`, stay the same. Losing a note does no harm. */
void entry_store_remember(const EntryStore *entry_store, const Digest *signature,
                          const char *fingerprint);
bool entry_store_recall(const EntryStore *entry_store, const Digest *signature,
                        Digest *fingerprint);
