#include "match/stopwatch.h"

#include <assert.h>

static Nanos least(Nanos a, Nanos b)
{
    return a < b ? a : b;
}

/* Threads that queue behind each other report more waiting than there was time. So waiting is never
 * subtracted from the total: it can only excuse the recent time in which none of them ran. */
void stopwatch_add(Stopwatch *watch, Interval interval)
{
    assert(interval.length >= 0);
    Nanos open = watch->doubtful + interval.length;
    Nanos running = least(interval.ran, open);
    Nanos excused = least(interval.waited, open - running);
    Nanos unexplained = open - running - excused;

    /* A wait that is still going on began after the engine last ran. */
    watch->doubtful = interval.ran > 0 ? least(unexplained, interval.length) : unexplained;
    watch->settled += running + unexplained - watch->doubtful;

    watch->wall += interval.length;
    watch->cpu += interval.ran;
    watch->wait += excused;
    bool is_idle = interval.ran + interval.waited < interval.length / 20;
    watch->idle = is_idle ? watch->idle + interval.length : 0;
}

void stopwatch_add_stall(Stopwatch *watch, Interval interval)
{
    /* A wait that ended in the stall may have begun before it. */
    stopwatch_add(watch, (Interval){.waited = interval.waited});
    watch->wall += interval.length;
    watch->stalled += interval.length;
    watch->cpu += interval.ran;
}

void stopwatch_add_debt(Stopwatch *watch, Nanos debt)
{
    /* Pausing costs an engine a little CPU time, and that is our doing. */
    if (debt < MILLISECOND)
        return;
    watch->settled += debt;
    watch->cpu += debt;
}

Timing stopwatch_read(const Stopwatch *watch)
{
    return (Timing){
        .billed = watch->settled + watch->doubtful,
        .wall = watch->wall,
        .cpu = watch->cpu,
        .wait = watch->wait,
    };
}
