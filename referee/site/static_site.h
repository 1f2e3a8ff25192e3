/* Writes the site as files that open from disk. */
#pragma once

#include "site/report_analyses.h"

/* Refuses a folder where a report would overwrite anything but an earlier report, or would be
 * published together with the tournament folder. */
bool static_site_check_place(const char *out, const char *tournament_folder, Error *error);

/* Replaces any earlier report there. A game whose record cannot be replayed is left out, with a
 * line in `omissions`. */
bool static_site_write(const char *out, const Snapshot *snapshot, const ReportAnalyses *analyses,
                       Strings *omissions, Error *error);
