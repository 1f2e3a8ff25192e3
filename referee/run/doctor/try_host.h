/* Tries all that a tournament needs of this machine, and leaves nothing behind. */
#pragma once

#include "match/settings.h"
#include "run/doctor/host_report.h"

/* `results` need not exist, and may be NULL. What the host lacks is in the report, so this fails
 * only when it is interrupted or cannot begin. Call host_report_free either way. */
bool try_host(const Settings *settings, const char *results, const Words *classes,
              HostReport *report, Error *error);
