/* The names that a class's submissions already have in a tournament. */
#pragma once

#include "tournament/entry.h"

/* A stored submission keeps its name when another that clashes with it comes or goes, when
 * another member of its team uploads, and when an earlier release named it otherwise. */
void keep_stored_names(const Entries *stored, Entries *submissions);
