/* How many jobs of one kind may run for visitors. While the tournament is playing it is one at a
 * time, and only as an allowance permits. */
#pragma once

#include "os/now.h"
#include "site/http/service.h"

typedef struct {
    Service *service;
    CpuShare *cpu_share;
    size_t most_running; /* while no game is being played */
    size_t running;
} JobSlots;

/* No event tells when the allowance has grown or the tournament is idle, so ask again later. */
static inline bool job_slots_have_room(const JobSlots *slots)
{
    if (!service_is_playing(slots->service))
        return slots->running < slots->most_running;
    return slots->running == 0 && cpu_share_wait(slots->cpu_share, monotonic_now()) == 0;
}

static inline void job_slots_charge(JobSlots *slots, Nanos cost)
{
    if (service_is_playing(slots->service))
        cpu_share_spend(slots->cpu_share, cost, monotonic_now());
}

static inline void job_slots_release(JobSlots *slots, Nanos cost)
{
    slots->running--;
    job_slots_charge(slots, cost);
}
