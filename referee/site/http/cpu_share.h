/* A share of time that visitors may take from the tournament, with some saved up for a burst. */
#pragma once

#include "base/units.h"

typedef struct {
    int percent;
    Nanos burst;
    Nanos repaid_at; /* when all that was spent will have been earned */
} Allowance;

static inline void allowance_spend(Allowance *allowance, Nanos cost, Nanos now)
{
    Nanos from = allowance->repaid_at > now ? allowance->repaid_at : now;
    allowance->repaid_at = from + cost * 100 / allowance->percent;
}

/* How long until more may be spent; 0 when it may be now. */
static inline Nanos allowance_wait(const Allowance *allowance, Nanos now)
{
    Nanos wait = allowance->repaid_at - now - allowance->burst * 100 / allowance->percent;
    return wait > 0 ? wait : 0;
}
