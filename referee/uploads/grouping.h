/* Gives each student or team of a roster its entry: where it can, the one that its members had. */
#pragma once

#include "intake/roster/roster.h"
#include "uploads/uploads.h"

/* `link_of` has the place of each person's link. A new link's `entry` is NOBODY until then. */
bool uploads_group(Uploads *uploads, const Roster *roster, const size_t *link_of,
                   const Words *reserved, Error *error);
