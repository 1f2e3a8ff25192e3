/* Who a student is, and what their entry has handed in. docs/reference/hand-in.md has the fields.
 */
#pragma once

#include "site/private/private_view.h"

/* `now` is the time of day. */
void own_versions_write(const PrivateView *view, Nanos now, Text *out);
