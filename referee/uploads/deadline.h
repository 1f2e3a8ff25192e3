/* Times of day, as an instructor types them and as JSON holds them. */
#pragma once

#include "base/units.h"

/* ISO 8601, local unless it has an offset. "none" is 0. */
bool deadline_parse(const char *text, Nanos *deadline, Error *error);

/* "2026-02-23T14:03:11.250Z", which deadline_parse reads back. */
Label moment_label(Nanos time);
/* "2026-02-23 15:03:11 CET", on this machine's clock. */
Label local_moment_label(Nanos time);
