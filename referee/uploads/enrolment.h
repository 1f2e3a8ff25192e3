/* Gives each student of a roster a link, and keeps those that they have. */
#pragma once

#include "intake/roster/roster.h"
#include "uploads/uploads.h"

/* Each student or team gets an entry too, with a name that is not `reserved`. `warnings` gets a
 * line for each student whose uploads no longer count for them. */
bool uploads_enrol(Uploads *uploads, const Roster *roster, const Words *reserved, Strings *warnings,
                   Error *error);
