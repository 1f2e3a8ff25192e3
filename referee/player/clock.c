#include "player/clock.h"

#include <sys/param.h>

#include "os/now.h"

/* Asking the kernel costs more than a quick engine's whole move. */
#define SHORTEST_MEASURED (4 * MILLISECOND)
/* Between looks at an engine that is steady. Any other is looked at on every tick. */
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

static void start(Clock *clock, Stopwatch watch, bool is_banked, bool was_paused)
{
    Nanos now = monotonic_now();
    clock->watch = watch;
    clock->is_banked = is_banked;
    clock->is_steady = false;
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

void clock_start(Clock *clock, Nanos margin, bool was_paused)
{
    start(clock, (Stopwatch){.margin = margin}, false, was_paused);
}

void clock_start_banked(Clock *clock, Nanos margin, bool was_paused)
{
    Stopwatch first = {.margin = margin};
    start(clock, clock->is_banked ? stopwatch_next(&clock->watch) : first, true, was_paused);
}

void clock_excuse(Clock *clock, Nanos held_up, Nanos most)
{
    clock->held_up = clock->held_up + held_up < most ? clock->held_up + held_up : most;
}

static void count_reply(Clock *clock, Nanos now, Nanos unwatched, Nanos own_delay, bool may_be_late)
{
    Nanos length = now - clock->counted;
    if (length < SHORTEST_MEASURED && !may_be_late && !clock->is_banked) {
        stopwatch_add(&clock->watch, (Interval){.length = length, .ran = length});
        clock->unmeasured += length;
        clock->counted = now;
        return;
    }
    Interval interval = measure(clock, now);
    interval.ends_asleep = false; /* a sleep after the reply tells nothing */
    /* If we were busy, the reply may have lain in the pipe for long. */
    interval.waited += MAX(unwatched - LONGEST_UNMEASURED, own_delay);
    interval.ends_in_reply = clock->is_banked;
    stopwatch_add(&clock->watch, interval);
}

static void count_silence(Clock *clock, Nanos now)
{
    const Stopwatch *watch = &clock->watch;
    bool was_asleep = watch->is_asleep;
    stopwatch_add(&clock->watch, measure(clock, now));
    bool sleeps_on = watch->idle > 0 && usage_counts_all_waits() && !clock->is_banked;
    clock->is_steady = watch->is_asleep == was_asleep && (!was_asleep || sleeps_on);
}

/* For how long we ourselves were busy or kept from a core since we last looked for a reply. It
 * matters only where that time could be taken for the end of a sleep. */
static Nanos take_own_delay(Clock *clock, bool has_reply)
{
    const Stopwatch *watch = &clock->watch;
    if (!clock->is_banked || (has_reply && !watch->is_asleep && watch->unsettled == 0))
        return 0;
    Nanos before = clock->own_time;
    clock->own_time = usage_own_time();
    return MAX(clock->own_time - before, 0);
}

void clock_update(Clock *clock, bool has_reply, Nanos allowance)
{
    Nanos now = monotonic_now();
    Nanos unwatched = now - clock->watched;
    Nanos own_delay = take_own_delay(clock, has_reply);
    Nanos length = now - clock->counted;
    bool may_be_late = stopwatch_read(&clock->watch).billed + length > allowance;
    clock->watched = now;
    Nanos between_looks = clock->is_steady && !may_be_late ? LONGEST_UNMEASURED : MILLISECOND;

    if (unwatched > STALL)
        stopwatch_add_stall(&clock->watch, measure(clock, now));
    else if (has_reply)
        count_reply(clock, now, unwatched, own_delay, may_be_late);
    else if (length >= between_looks)
        count_silence(clock, now);
}
