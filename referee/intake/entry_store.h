/* Puts copies of submissions under STORE/entries/. A copy is there whole, or not at all. */
#pragma once

#include "submission/bundle.h"
#include "tournament/entry.h"

/* Start with all zeros but `store`. */
typedef struct {
    const char *store;
    char *incoming;  /* where new copies wait until they are on the disk */
    Strings waiting; /* their fingerprints */
} Shelf;

/* Tidies the bundle, and gives the entry its fingerprint, and any refusal. */
bool shelf_put(Shelf *shelf, Bundle *bundle, Entry *entry, Error *error);
/* Waits for the disk, once for all that was put, and moves the copies into place. */
bool shelf_commit(Shelf *shelf, Error *error);
void shelf_close(Shelf *shelf);

/* A note of which copy some files became, so that a watched class need not be read again while its
 * files' sizes and times, the `signature`, stay the same. Losing a note does no harm. */
void shelf_remember(const Shelf *shelf, const Digest *signature, const char *fingerprint);
bool shelf_recall(const Shelf *shelf, const Digest *signature, Digest *fingerprint);

char *shelf_path(const char *store, const char *fingerprint);
/* Reads a copy back, and checks it against its fingerprint. */
bool shelf_load(const char *store, const char *fingerprint, Files *files, Error *error);
