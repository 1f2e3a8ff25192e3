#include "warden/mechanisms.h"

#include <assert.h>
#include <errno.h>
#include <sys/param.h>

#include "base/memory.h"
#include "warden/account.h"
#include "warden/landlock.h"
#include "warden/small_filters.h"

/* Some kernels that take a filter cannot be asked whether they do, so only a trial says no. */
Mechanisms mechanisms_claimed(void)
{
    int version = MIN(landlock_version(), LANDLOCK_WITH_SIGNALS);
    return (Mechanisms){{
        [USES_LANDLOCK] = version,
        [USES_FILTER] = true,
        [USES_QUESTIONS] = small_filter_can_ask(),
        [USES_OWN_USER] = account_can_change(version > 0),
    }};
}

Mechanism mechanisms_find_rejected(const Mechanisms *mechanisms, const ProcessExit *failure)
{
    int code = failure->code;
    if (code == EAGAIN || code == ENOMEM || code == EMFILE || code == ENFILE)
        return NO_MECHANISM;
    Mechanism which = NO_MECHANISM;
    if (string_equal(failure->failed_step, STEP_OF_LANDLOCK))
        which = USES_LANDLOCK;
    else if (string_equal(failure->failed_step, STEP_OF_FILTER))
        which = mechanisms->level[USES_QUESTIONS] ? USES_QUESTIONS : USES_FILTER;
    else if (string_equal(failure->failed_step, STEP_OF_OWN_USER))
        which = USES_OWN_USER;
    return mechanisms->level[which] ? which : NO_MECHANISM;
}

void mechanisms_step_down(Mechanisms *mechanisms, Mechanism which)
{
    int *level = mechanisms->level;
    assert(level[which] > 0);
    level[which]--;
    if (!level[USES_FILTER])
        level[USES_QUESTIONS] = false;
    if (which == USES_LANDLOCK && !level[USES_LANDLOCK])
        level[USES_OWN_USER] = account_can_change(false);
}
