#include "match/stopwatch.h"

#include <assert.h>

/* Found asleep twice within this time, an engine has slept in between. */
#define BRIEF (10 * MILLISECOND)
/* A runtime's own threads stir now and then. */
#define STIRRING (1250 * MICROSECOND)

static Nanos least(Nanos a, Nanos b)
{
    return a < b ? a : b;
}

static Nanos at_least_zero(Nanos time)
{
    return time > 0 ? time : 0;
}

static void note_idleness(Stopwatch *watch, Interval interval)
{
    Nanos busy = interval.ran + interval.waited + interval.rounding;
    if (busy >= STIRRING && busy >= interval.length / 20)
        watch->idle = 0;
    else if (interval.ends_asleep)
        watch->idle += interval.length;
}

/* Time off the CPU is sleep only next to a look that found the engine asleep. Elsewhere a quota, a
 * hypervisor or a disk may have taken it, and no count would show that. */
void stopwatch_add(Stopwatch *watch, Interval interval)
{
    assert(interval.length >= 0);
    Nanos off_cpu = at_least_zero(interval.length - interval.ran);
    Nanos sleep = at_least_zero(watch->unsettled + off_cpu - interval.waited);
    if (!watch->is_asleep && !interval.ends_asleep)
        sleep = least(sleep, watch->unsettled);

    bool has_run = interval.ran + interval.rounding > 0;
    bool has_stayed_asleep = watch->is_asleep && (!has_run || interval.length <= BRIEF);
    watch->unsettled = 0;
    if ((interval.ends_asleep && (interval.has_all_waits || has_stayed_asleep)) ||
        (interval.ends_in_reply && interval.has_all_waits))
        watch->slept += sleep;
    else if (interval.has_all_waits)
        watch->unsettled = sleep;
    else
        watch->estimated += sleep;

    /* Threads that queue behind each other report more waiting than there was time. */
    watch->wall += interval.length;
    watch->cpu += interval.ran;
    watch->waited = least(watch->waited + interval.waited,
                          at_least_zero(watch->wall - watch->stalled - watch->cpu - watch->slept));
    if (interval.hides_cpu)
        watch->hidden += at_least_zero(off_cpu - interval.waited - sleep);
    if (interval.rounding > watch->rounding)
        watch->rounding = interval.rounding;
    watch->is_asleep = interval.ends_asleep;
    note_idleness(watch, interval);
}

void stopwatch_add_stall(Stopwatch *watch, Interval interval)
{
    /* A wait that ended in the stall may have begun before it. */
    watch->unsettled = at_least_zero(watch->unsettled - interval.waited);
    watch->wall += interval.length;
    watch->stalled += interval.length;
    watch->is_asleep = interval.ends_asleep;
    watch->idle = 0;
}

void stopwatch_add_debt(Stopwatch *watch, Nanos debt)
{
    /* Pausing costs an engine a little CPU time, and that is our doing. */
    if (debt >= MILLISECOND)
        watch->debt += debt;
}

static Timing timing_of(const Stopwatch *watch, Nanos used)
{
    Nanos watched = watch->wall - watch->stalled;
    used = least(used, watched); /* unconfined, it can use several cores */
    return (Timing){.billed = used + watch->debt,
                    .wall = watch->wall,
                    .cpu = watch->cpu + watch->debt,
                    .wait = watched - used};
}

static MoveSums sums_with(MoveSums sums, const Stopwatch *watch)
{
    sums.cpu += watch->cpu;
    sums.slept += watch->slept;
    sums.estimated += watch->unsettled + watch->estimated;
    sums.hidden += watch->hidden;
    if (watch->rounding > sums.rounding)
        sums.rounding = watch->rounding;
    return sums;
}

static Nanos yet_to_bill(MoveSums sums, Nanos margin)
{
    /* The kernel rounds down, so the truth may also be above `cpu`. */
    Nanos least_cpu = at_least_zero(sums.cpu - sums.rounding);
    Nanos likely_cpu = sums.cpu + sums.rounding / 2;
    Nanos unsure = sums.estimated + likely_cpu - least_cpu;
    return at_least_zero(least_cpu + sums.slept + least(unsure, margin) - sums.billed);
}

Timing stopwatch_read(const Stopwatch *watch)
{
    Nanos alone = yet_to_bill(sums_with((MoveSums){0}, watch), watch->margin);
    Nanos in_game = yet_to_bill(sums_with(watch->earlier, watch), watch->margin);
    return timing_of(watch, least(alone, in_game));
}

Stopwatch stopwatch_next(const Stopwatch *watch)
{
    MoveSums sums = sums_with(watch->earlier, watch);
    sums.billed += stopwatch_read(watch).billed - watch->debt;
    return (Stopwatch){.earlier = sums, .margin = watch->margin};
}

Timing stopwatch_estimate(const Stopwatch *watch)
{
    return timing_of(watch, watch->wall - watch->stalled - watch->waited);
}
