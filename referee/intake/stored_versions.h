/* An earlier release stored some uploads under other file names, or with the course system's own
 * files. Reading the same upload better is no new version, and must not replay its games. */
#pragma once

#include "tournament/entry.h"

/* Gives a submission the fingerprint of the stored entry of its name, where that is the same work
 * and nothing in how it was read kept it from playing. `store` is the tournament's folder. */
void keep_stored_versions(const char *store, const Entries *stored, Entries *submissions);
