/* Writes the site as files that open from disk. */
#pragma once

#include "analysis/solutions.h"
#include "site/views.h"

/* What a report had to do without, and why. */
typedef struct {
    Strings replays;  /* a line for each record that cannot be replayed */
    Strings pictures; /* a line for each of the first few times that a rules file failed to draw */
} Omissions;

/* Replaces any earlier report there. */
bool static_site_write(const char *out, const Snapshot *snapshot, const Solutions *solutions,
                       Omissions *omissions, Error *error);
