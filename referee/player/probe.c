/* An engine that waits for us while we wait for it has either not flushed its reply, or is reading
 * its input to the end. Many more messages tell which: replies overflow a buffer, but a reader
 * stays silent until its input is closed. */
#include "player/probe.h"

enum { REPLIES_TO_FILL_A_BUFFER = 1500 };

/* For each step. It goes by the engine's clock, so that a busy host changes no diagnosis. */
#define MOST_CPU_TIME SECOND
#define MOST_IDLE_TIME (200 * MILLISECOND)
#define MOST_WALL_TIME (10 * SECOND)

static ProbeStep feed(Process *process, int32_t seed)
{
    Text messages = {0};
    for (int i = 0; i < REPLIES_TO_FILL_A_BUFFER; i++)
        seat_write_start(&process->seat, seed, &messages);
    pipes_send(process->pipes, &messages);
    text_free(&messages);
    clock_start(&process->clock, false);
    return PROBE_FEEDING;
}

static ProbeStep close_input(Process *process, MoreInput finding)
{
    process->seat.more_input = finding;
    if (process_is_running(process))
        pipes_close_input(process->pipes);
    clock_start(&process->clock, false);
    return PROBE_INPUT_CLOSED;
}

ProbeStep probe_begin(Process *process, int32_t seed)
{
    Seat *seat = &process->seat;
    seat->left_input_unread = pipes_input_is_unread(process->pipes);
    seat->is_probed = usage_awaits_input(process->clock.warden);
    seat->was_idle = seat->is_probed || process->clock.watch.idle > 0;
    if (seat->is_probed)
        return seat->was_ready ? close_input(process, MORE_INPUT_NOT_SENT) : feed(process, seed);
    seat->more_input = seat->was_idle ? MORE_INPUT_UNREAD : MORE_INPUT_NOT_SENT;
    process_kill(process);
    return PROBE_OVER;
}

static bool has_had_its_time(Clock *clock)
{
    clock_update(clock, false, MOST_WALL_TIME);
    const Stopwatch *watch = &clock->watch;
    return watch->cpu > MOST_CPU_TIME || watch->wall > MOST_WALL_TIME ||
           (watch->idle > MOST_IDLE_TIME && !clock->is_runnable);
}

static ProbeStep continue_feeding(Process *process)
{
    bool has_read_all = process_is_running(process) && !pipes_input_is_unread(process->pipes) &&
                        usage_awaits_input(process->clock.warden);
    process_read_output(process);
    if (!process_is_running(process) || process->seat.output_after_probe.total > 0)
        return close_input(process, MORE_INPUT_HANDLED);
    if (has_read_all)
        return close_input(process, MORE_INPUT_SWALLOWED);
    return has_had_its_time(&process->clock) ? close_input(process, MORE_INPUT_NOT_SENT)
                                             : PROBE_FEEDING;
}

ProbeStep probe_continue(Process *process, ProbeStep step)
{
    if (step == PROBE_FEEDING)
        return continue_feeding(process);
    if (step == PROBE_INPUT_CLOSED && !has_had_its_time(&process->clock))
        return step;
    if (step == PROBE_INPUT_CLOSED)
        process_kill(process);
    return PROBE_OVER;
}
