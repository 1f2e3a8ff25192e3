#include "player/clock.h"

#include "os/now.h"

/* Asking the kernel costs more than a quick engine's whole move. */
#define SHORTEST_MEASURED (4 * MILLISECOND)
/* A thread's waiting is lost when it ends, so long moves are measured as they go. */
#define LONGEST_UNMEASURED (25 * MILLISECOND)
/* With no tick for this long, we or the whole machine stood still. */
#define STALL (100 * MILLISECOND)

void clock_reset(Clock *clock)
{
    clock_free(clock);
    *clock = (Clock){.usage_taken = monotonic_now()};
}

void clock_free(Clock *clock)
{
    usage_free(&clock->usage);
}

/* Time that we cannot account for is excused. */
static Interval measure(Clock *clock, Nanos now)
{
    Interval interval = {.length = now - clock->counted};
    if (!clock->warden || !usage_take(&clock->usage, clock->warden, &interval))
        interval.waited = interval.length;
    interval.ran = interval.ran > clock->unmeasured ? interval.ran - clock->unmeasured : 0;
    interval.waited += clock->held_up - clock->held_up_counted;
    clock->held_up_counted = clock->held_up;
    clock->unmeasured = 0;
    clock->usage_taken = clock->counted = now;
    return interval;
}

void clock_on_started(Clock *clock, pid_t warden)
{
    clock->warden = warden;
    clock->counted = monotonic_now();
}

void clock_start(Clock *clock, bool was_paused)
{
    Nanos now = monotonic_now();
    clock->watch = (Stopwatch){0};
    clock->held_up = clock->held_up_counted = 0;
    bool is_stale =
        now - clock->counted >= SHORTEST_MEASURED || now - clock->usage_taken >= LONGEST_UNMEASURED;
    if (clock->warden && is_stale) {
        Nanos ran_off_turn = measure(clock, now).ran;
        stopwatch_add_debt(&clock->watch, was_paused ? ran_off_turn : 0);
        now = monotonic_now();
    }
    clock->counted = clock->watched = now;
}

void clock_excuse(Clock *clock, Nanos held_up, Nanos most)
{
    clock->held_up = clock->held_up + held_up < most ? clock->held_up + held_up : most;
}

static void count_reply(Clock *clock, Nanos now, Nanos unwatched, bool may_be_late)
{
    Nanos length = now - clock->counted;
    if (length < SHORTEST_MEASURED && !may_be_late) {
        stopwatch_add(&clock->watch, (Interval){.length = length, .ran = length});
        clock->unmeasured += length;
        clock->counted = now;
        return;
    }
    /* If we were busy, the reply may have lain in the pipe since our tick was due. */
    Interval interval = measure(clock, now);
    interval.waited += unwatched > CLOCK_TICK ? unwatched - CLOCK_TICK : 0;
    stopwatch_add(&clock->watch, interval);
}

void clock_update(Clock *clock, bool has_reply, Nanos allowance)
{
    Nanos now = monotonic_now();
    Nanos unwatched = now - clock->watched;
    Nanos length = now - clock->counted;
    bool may_be_late = stopwatch_read(&clock->watch).billed + length > allowance;
    clock->watched = now;
    clock->is_runnable = true;

    if (unwatched > STALL) {
        stopwatch_add_stall(&clock->watch, measure(clock, now));
    } else if (has_reply) {
        count_reply(clock, now, unwatched, may_be_late);
    } else if (length >= LONGEST_UNMEASURED || (may_be_late && length >= MILLISECOND)) {
        /* In this order: once no thread is waiting, the kernel's count of waiting is complete. */
        if (clock->warden && (may_be_late || clock->watch.idle > 0))
            clock->is_runnable = usage_is_runnable(clock->warden);
        stopwatch_add(&clock->watch, measure(clock, now));
    }
}
