/* How long a daemon waits before it tries the host again. */
#pragma once

#include <sys/param.h>

#include "base/units.h"

/* `last` is 0 before the first try. */
static inline Nanos next_retry_wait(Nanos last)
{
    return MIN(MAX(2 * last, 5 * SECOND), 10 * MINUTE);
}
