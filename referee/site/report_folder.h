/* The folder that a report goes into. It may hold the instructor's files too, and those stay. */
#pragma once

#include "base/text.h"

/* Refuses a folder where a report would overwrite anything but an earlier report, or would be
 * published together with the tournament folder. */
bool report_folder_check(const char *out, const char *tournament_folder, Error *error);

/* Removes an earlier report's page and views, which may have had the real names. */
bool report_folder_clear(const char *out, Error *error);

/* Writes the page or an asset, in place of any earlier one. */
bool report_folder_write(const char *out, const char *path, const Text *text, Error *error);
/* Writes a script that hands the page a JavaScript `value` under `label`. */
bool report_folder_write_view(const char *out, const char *name, const char *label,
                              const Text *value, Error *error);
