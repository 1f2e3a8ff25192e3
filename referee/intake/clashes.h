/* Submissions that would have the same name. */
#pragma once

#include "intake/layout.h"

/* Gives each a suffix of its own. */
void settle_clashes(Submissions *all);
