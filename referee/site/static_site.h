/* Writes the site as files that open from disk. */
#pragma once

#include "analysis/solutions.h"
#include "site/views.h"

/* Refuses a folder where a report would overwrite anything but an earlier report, or would be
 * published together with the tournament folder. */
bool static_site_check_place(const char *out, const char *tournament_folder, Error *error);

/* What a report had to do without, and why. */
typedef struct {
    Strings replays;  /* a line for each record that cannot be replayed */
    Strings pictures; /* a line for each of the first few times that a rules file failed to draw */
} Omissions;

/* Replaces any earlier report there. */
bool static_site_write(const char *out, const Snapshot *snapshot, const Solutions *solutions,
                       Omissions *omissions, Error *error);
