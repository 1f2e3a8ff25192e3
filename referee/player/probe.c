/* An engine that waits for us while we wait for it may be late, may have given our message to a
 * prompt, may not have flushed, or may be reading its input to the end. We send it more and more
 * messages, and then close its input. When the reply comes out tells which it is. */
#include "player/probe.h"

/* For each step. It goes by the engine's clock, so that a busy host changes no diagnosis. */
#define MOST_CPU_TIME SECOND
#define MOST_IDLE_TIME (200 * MILLISECOND)
#define MOST_WALL_TIME (10 * SECOND)
/* It takes this long to be sure that an engine sleeps, or that it thinks about what it reads. */
#define NOTICEABLE (50 * MILLISECOND)

typedef struct {
    ProbeMessage message;
    int count;
    MoreInput if_answered;
} Batch;

static const Batch batches[] = {
    {PROBE_SAME, 0, MORE_INPUT_UNREAD},
    {PROBE_SAME, 1, MORE_INPUT_AWAITED},
    {PROBE_SAME, 4, MORE_INPUT_AWAITED},
    /* This many replies fill any usual buffer, and cost no thought. */
    {PROBE_START, 1500, MORE_INPUT_PILED_UP},
    /* Some engines answer `start` only once. */
    {PROBE_END, 1, MORE_INPUT_HANDLED},
    {PROBE_TURN, 1, MORE_INPUT_HANDLED},
    {PROBE_TURN, 8, MORE_INPUT_HANDLED},
    {PROBE_TURN, 64, MORE_INPUT_HANDLED},
    {PROBE_TURN, 900, MORE_INPUT_HANDLED},
};

static void send_batch(Probe *probe, Process *process)
{
    const Batch *batch = &batches[probe->batch];
    Text messages = {0};
    for (int i = 0; i < batch->count; i++)
        seat_write_probe(&process->seat, batch->message, probe->seed, &messages);
    pipes_send(process->pipes, &messages);
    text_free(&messages);
    clock_start(&process->clock, 0, false);
}

static void close_input(Probe *probe, Process *process, MoreInput finding)
{
    bool is_late = finding == MORE_INPUT_UNREAD;
    process->seat.probed.more_input =
        probe->has_printed_early && !is_late ? MORE_INPUT_AWAITED : finding;
    if (process_is_running(process))
        pipes_close_input(process->pipes);
    clock_start(&process->clock, 0, false);
    probe->step = PROBE_INPUT_CLOSED;
}

static void give_up(Probe *probe, Process *process, MoreInput finding)
{
    process->seat.probed.more_input = finding;
    process_kill(process);
    probe->step = PROBE_OVER;
}

Probe probe_begin(Process *process, int32_t seed)
{
    Seat *seat = &process->seat;
    const Clock *clock = &process->clock;
    /* One thread may well wait for input while another thinks. */
    bool is_resting = clock->watch.idle > 0 || !usage_is_runnable(clock->warden);
    bool is_waiting = is_resting && usage_awaits_input(clock->warden);
    seat->left_input_unread = pipes_input_is_unread(process->pipes);
    seat->was_idle = is_waiting || clock->watch.idle > 0;
    /* Only a move is likely to be just a little late. */
    Probe probe = {.step = PROBE_FEEDING, .batch = seat->was_ready ? 0 : 1, .seed = seed};
    if (is_waiting && !seat->left_input_unread) {
        seat_begin_probe(seat);
        send_batch(&probe, process);
    } else {
        give_up(&probe, process, seat->was_idle ? MORE_INPUT_UNREAD : MORE_INPUT_NOT_SENT);
    }
    return probe;
}

static bool has_slept_for(const Clock *clock, Nanos duration)
{
    return clock->watch.idle >= duration && !usage_is_runnable(clock->warden);
}

/* A move may take as long again as it did the first time. */
static bool has_had_its_time(const Process *process, bool may_think)
{
    const Stopwatch *watch = &process->clock.watch;
    Nanos extra = may_think && process->seat.was_ready ? seat_limit(&process->seat) : 0;
    return watch->cpu > MOST_CPU_TIME + extra || watch->wall > MOST_WALL_TIME + extra ||
           has_slept_for(&process->clock, MOST_IDLE_TIME + extra);
}

static bool has_dealt_with(const Batch *batch, const Process *process)
{
    pid_t warden = process->clock.warden;
    if (batch->count == 0)
        return has_had_its_time(process, false);
    return !pipes_input_is_unread(process->pipes) && usage_awaits_input(warden) &&
           !usage_is_runnable(warden);
}

/* It has read the batch, and waits for more. A prompt may print anything, so at first only a reply
 * counts. */
static void judge_batch(Probe *probe, Process *process)
{
    const Batch *batch = &batches[probe->batch];
    Seat *seat = &process->seat;
    pipes_read_all(process->pipes);
    bool has_printed = seat_has_printed_since_probe(seat);
    probe->has_printed_early |= has_printed && batch->message == PROBE_SAME;
    probe->has_dwelt |= process->clock.watch.cpu > NOTICEABLE + batch->count * MILLISECOND;
    if (batch->message == PROBE_SAME ? seat->probed.replies > 0 : has_printed)
        close_input(probe, process, batch->if_answered);
    else if (probe->has_dwelt)
        close_input(probe, process, MORE_INPUT_HANDLED);
    else if (++probe->batch == COUNT_OF(batches))
        close_input(probe, process, MORE_INPUT_SWALLOWED);
    else
        send_batch(probe, process);
}

static void continue_feeding(Probe *probe, Process *process)
{
    const Batch *batch = &batches[probe->batch];
    if (!process_is_running(process)) {
        close_input(probe, process,
                    batch->if_answered == MORE_INPUT_AWAITED ? MORE_INPUT_HANDLED
                                                             : batch->if_answered);
        return;
    }
    clock_update(&process->clock, false, MOST_WALL_TIME);
    bool is_asleep = batch->count > 0 && has_slept_for(&process->clock, NOTICEABLE);
    probe->has_dwelt |= is_asleep && !usage_awaits_input(process->clock.warden);
    /* What it waits for is not our input after all. */
    if (is_asleep && batch->count == 1 && pipes_input_is_unread(process->pipes))
        give_up(probe, process, MORE_INPUT_UNREAD);
    else if (has_dealt_with(batch, process))
        judge_batch(probe, process);
    else if (has_had_its_time(process, batch->message == PROBE_SAME))
        close_input(probe, process, MORE_INPUT_HANDLED);
}

static void continue_closing(Probe *probe, Process *process)
{
    Probed *probed = &process->seat.probed;
    clock_update(&process->clock, false, MOST_WALL_TIME);
    if (probed->replies == 0 && has_slept_for(&process->clock, NOTICEABLE))
        probed->is_reply_late = true;
    if (has_had_its_time(process, false)) {
        probed->slept_on = has_slept_for(&process->clock, NOTICEABLE);
        give_up(probe, process, probed->more_input);
    }
}

void probe_continue(Probe *probe, Process *process)
{
    if (probe->step == PROBE_FEEDING)
        continue_feeding(probe, process);
    else if (probe->step == PROBE_INPUT_CLOSED && process_is_running(process))
        continue_closing(probe, process);
}
