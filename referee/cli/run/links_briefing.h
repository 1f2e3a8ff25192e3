/* What `serve` says about the students' links as it starts. */
#pragma once

#include "run/hand_in/hand_in.h"
#include "site/http/address.h"

/* `hand_in` is NULL without --submit. */
void links_briefing_print(const HandIn *hand_in, const char *folder, const Address *address);
