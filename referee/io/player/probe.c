/* An engine that waits for us while we wait for it has either not flushed its reply, or is reading
 * its input to the end. Many more messages tell which: replies overflow a buffer, but a reader
 * stays silent until its input is closed. */
#include "io/player/probe.h"

#include "base/now.h"

enum { REPLIES_TO_FILL_A_BUFFER = 1500 };

#define LONGEST_FEEDING SECOND

static void feed(Probe *probe, Process *process, int32_t seed)
{
    Text message = {0};
    seat_write_start(&process->seat, seed, &message);
    Text messages = {0};
    for (int i = 0; i < REPLIES_TO_FILL_A_BUFFER; i++)
        text_add_bytes(&messages, message.data, message.length);
    pipes_send(process->pipes, &messages);
    text_free(&messages);
    text_free(&message);
    probe->feeding_until = monotonic_now() + LONGEST_FEEDING;
}

void probe_begin(Probe *probe, Process *process, int32_t seed)
{
    Seat *seat = &process->seat;
    seat->left_input_unread = pipes_input_is_unread(process->pipes);
    seat->is_probed = usage_awaits_input(process->clock.warden);
    seat->was_idle = seat->is_probed || process->clock.watch.idle > 0;
    if (!seat->is_probed) {
        seat->more_input = seat->was_idle ? MORE_INPUT_UNREAD : MORE_INPUT_NOT_SENT;
        process_kill(process);
    } else if (seat->was_ready) {
        process_let_quit(process);
    } else {
        feed(probe, process, seed);
    }
}

static void conclude(Probe *probe, Process *process, MoreInput finding)
{
    probe->feeding_until = 0;
    process->seat.more_input = finding;
    process_let_quit(process);
}

void probe_continue(Probe *probe, Process *process)
{
    if (!probe->feeding_until)
        return;
    bool has_read_all = process_is_running(process) && !pipes_input_is_unread(process->pipes) &&
                        usage_awaits_input(process->clock.warden);
    process_read_output(process);
    if (!process_is_running(process) || process->seat.output_after_probe.total > 0)
        conclude(probe, process, MORE_INPUT_HANDLED);
    else if (has_read_all)
        conclude(probe, process, MORE_INPUT_SWALLOWED);
    else if (monotonic_now() > probe->feeding_until)
        conclude(probe, process, MORE_INPUT_NOT_SENT);
}
