/* Submissions that would have the same name. */
#pragma once

#include "intake/layout.h"

/* Gives each a suffix of its own. */
void settle_clashes(Submissions *all);

/* A stored submission keeps its name when another that clashes with it comes or goes. */
void keep_stored_names(const Entries *stored, Entries *submissions);
