/* uploads/links.json, which has the links, the entries' names and the deadline; and links.csv,
 * which is written from it. */
#pragma once

#include "uploads/uploads.h"

bool links_exist_in(const char *folder);

/* Makes the private folder if need be, and waits until nobody else is changing the links. Closing
 * the descriptor gives the lock back. -1 on failure. */
int links_lock(const char *folder, Error *error);

/* A folder with no links reads as empty. Call uploads_free whether they fail or not. */
bool links_load(const char *folder, Uploads *uploads, Error *error);
bool links_read(const char *bytes, size_t length, Uploads *uploads, Error *error);

void links_write(const Uploads *uploads, Text *out);
bool links_store(const Uploads *uploads, Error *error);
