/* A share of time that visitors may take from the tournament, with some saved up for a burst. */
#pragma once

#include "base/units.h"

typedef struct {
    int percent;
    Nanos burst;
    Nanos repaid_at; /* when all that was spent will have been earned */
} CpuShare;

static inline void cpu_share_spend(CpuShare *cpu_share, Nanos cost, Nanos now)
{
    Nanos from = cpu_share->repaid_at > now ? cpu_share->repaid_at : now;
    cpu_share->repaid_at = from + cost * 100 / cpu_share->percent;
}

/* How long until more may be spent; 0 when it may be now. */
static inline Nanos cpu_share_wait(const CpuShare *cpu_share, Nanos now)
{
    Nanos wait = cpu_share->repaid_at - now - cpu_share->burst * 100 / cpu_share->percent;
    return wait > 0 ? wait : 0;
}
