#include "player/process.h"

#include <signal.h>
#include <unistd.h>

#include "os/now.h"

#define TIME_TO_QUIT (250 * MILLISECOND)

static void on_line(void *context, const char *line, size_t length, bool is_too_long)
{
    Process *process = context;
    if (process->on_transcript && !process->seat.is_probed)
        process->on_transcript(process->transcript_owner, '<', line, length);
    seat_on_line(&process->seat, line, length, is_too_long);
}

static void on_output(void *owner, const char *bytes, size_t length)
{
    Process *process = owner;
    line_splitter_feed(&process->seat.splitter, bytes, length, on_line, process);
}

static void on_errors(void *owner, const char *bytes, size_t length)
{
    Process *process = owner;
    seat_on_errors(&process->seat, bytes, length);
}

static void after_output(void *owner)
{
    Process *process = owner;
    if (process->seat.has_reply)
        process->wake(process->owner);
}

static void on_started(void *owner, pid_t group)
{
    Process *process = owner;
    process->group = process->first = group;
    clock_on_started(&process->clock, warden_pid(process->warden));
    /* Its first answer can reach us before this news does. */
    if (process->is_paused)
        process_pause(process);
}

static void on_ended(void *owner, const ProcessExit *process_exit)
{
    Process *process = owner;
    /* The exit can reach us before the last of the output does. */
    pipes_read_all(process->pipes);
    pipes_close(process->pipes);
    process->pipes = NULL;
    process->group = 0;
    process->peak_memory = process_exit->peak_memory;
    process->seat.has_ended = true;
    process->seat.process_exit = *process_exit;
    process->wake(process->owner);
}

Launch process_describe_launch(const Process *process, const Program *program)
{
    return (Launch){
        .program = program,
        .confined = process->seat.settings->sandbox,
        .memory = process->seat.settings->memory,
        .core = process->core,
    };
}

bool process_launch(Process *process, const Program *program, Error *error)
{
    static const PipeEvents pipe_events = {on_output, on_errors, after_output};
    static const WardenEvents warden_events = {on_started, on_ended};
    Launch launch = process_describe_launch(process, program);
    process->is_paused = false;
    process->dismissed = 0;
    process->first = 0;
    clock_reset(&process->clock);
    if (!process->warden)
        process->warden = warden_open(process->loop, &warden_events, process);
    process->pipes = pipes_open(process->loop, &pipe_events, process, launch.stdio, error);
    if (!process->pipes)
        return false;

    bool is_launched = warden_launch(process->warden, &launch, error);
    for (int i = 0; i < 3; i++)
        close(launch.stdio[i]);
    if (!is_launched) {
        pipes_close(process->pipes);
        process->pipes = NULL;
    }
    return is_launched;
}

void process_close(Process *process)
{
    if (process->warden)
        warden_close(process->warden);
    if (process->pipes)
        pipes_close(process->pipes);
    seat_free(&process->seat);
    clock_free(&process->clock);
}

void process_send(Process *process, const Text *message)
{
    if (!process->pipes)
        return;
    if (process->on_transcript)
        process->on_transcript(process->transcript_owner, '>', message->data, message->length - 1);
    pipes_send(process->pipes, message);
}

void process_read_output(Process *process)
{
    if (!process->pipes)
        return;
    pipes_read_output(process->pipes);
    process->seat.is_output_closed = pipes_output_is_closed(process->pipes);
}

void process_pause(Process *process)
{
    process->is_paused = process->seat.settings->sandbox || process->always_pauses;
    if (process->is_paused && process->group > 0)
        killpg(process->group, SIGSTOP);
}

void process_resume(Process *process)
{
    if (process->is_paused && process->group > 0)
        killpg(process->group, SIGCONT);
    process->is_paused = false;
}

void process_kill(Process *process)
{
    if (process->pipes)
        warden_stop(process->warden);
}

void process_let_quit(Process *process)
{
    if (!process->pipes)
        return;
    pipes_close_input(process->pipes);
    process_resume(process);
    process->dismissed = monotonic_now();
}

void process_tick(Process *process)
{
    if (!process->pipes)
        return;
    pipes_tick(process->pipes);
    /* libuv runs timers before it polls, so a reply may already be in the pipe. */
    process_read_output(process);
    if (process->dismissed && monotonic_now() - process->dismissed > TIME_TO_QUIT)
        process_kill(process);
}
