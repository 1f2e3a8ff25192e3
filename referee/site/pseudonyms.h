/* The names that --anonymous shows. Each is drawn at random when first needed and then kept in the
 * tournament folder, so it is stable and nothing can work it out from a name. */
#pragma once

#include "base/json_read.h"
#include "tournament/entry.h"

/* An object from names to pseudonyms that covers all the entries. NULL on failure. */
cJSON *pseudonyms_load(const char *folder, const Entries *entries, Error *error);
