#include "player/pipes.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/now.h"

enum { CHUNK_BYTES = 64 * 1024, CHUNKS_IN_LARGEST_PIPE = 16 };

#define READING_TIME_PER_TICK (2 * MILLISECOND)

typedef struct {
    uv_poll_t poll;
    Pipes *pipes;
    int descriptor;
    bool is_at_end;
    bool is_resting; /* until the next tick */
    void (*on_bytes)(void *owner, const char *bytes, size_t length);
} OutputPipe;

struct Pipes {
    const PipeEvents *events;
    void *owner;
    int input;
    Text unsent;
    OutputPipe output, errors;
    int open_handles;
    Nanos reading_time; /* since the last tick */
    Nanos last_read;
    Nanos held_up;
};

/* True when there may be more. */
static bool read_chunk(OutputPipe *pipe)
{
    static char chunk[CHUNK_BYTES];
    if (pipe->is_at_end)
        return false;
    ssize_t count = TEMP_FAILURE_RETRY(read(pipe->descriptor, chunk, sizeof chunk));
    if (count > 0) {
        pipe->on_bytes(pipe->pipes->owner, chunk, (size_t)count);
    } else if (count == 0) {
        pipe->is_at_end = true;
        uv_poll_stop(&pipe->poll);
    }
    return count == CHUNK_BYTES;
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    OutputPipe *pipe = poll->data;
    Pipes *pipes = pipe->pipes;
    Nanos began = monotonic_now();
    read_chunk(pipe);
    pipes->last_read = monotonic_now();
    pipes->reading_time += pipes->last_read - began;
    /* A flood must not take the loop, or a core, from the games beside it. */
    if (pipes->reading_time > READING_TIME_PER_TICK) {
        pipe->is_resting = true;
        uv_poll_stop(poll);
    }
    if (pipe == &pipes->output)
        pipes->events->after_output(pipes->owner);
}

static bool is_full(const OutputPipe *pipe)
{
    int unread = 0;
    return ioctl(pipe->descriptor, FIONREAD, &unread) == 0 && unread > CHUNK_BYTES / 2;
}

static void renew_reading_time(Pipes *pipes)
{
    OutputPipe *output_pipes[] = {&pipes->output, &pipes->errors};
    if ((pipes->output.is_resting && is_full(&pipes->output)) ||
        (pipes->errors.is_resting && is_full(&pipes->errors)))
        pipes->held_up += monotonic_now() - pipes->last_read;
    pipes->reading_time = 0;
    for (size_t i = 0; i < COUNT_OF(output_pipes); i++) {
        if (output_pipes[i]->is_resting && !output_pipes[i]->is_at_end)
            uv_poll_start(&output_pipes[i]->poll, UV_READABLE, on_readable);
        output_pipes[i]->is_resting = false;
    }
}

static bool watch(Pipes *pipes, OutputPipe *pipe, uv_loop_t *loop)
{
    errno = -uv_poll_init(loop, &pipe->poll, pipe->descriptor);
    if (errno != 0)
        return false;
    pipe->poll.data = pipe;
    pipe->pipes = pipes;
    pipes->open_handles++;
    uv_poll_start(&pipe->poll, UV_READABLE, on_readable);
    return true;
}

static bool make_pipe(int *read_end, int *write_end)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *read_end = ends[0];
    *write_end = ends[1];
    return true;
}

static void close_descriptor(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

Pipes *pipes_open(uv_loop_t *loop, const PipeEvents *events, void *owner, int engine_ends[3],
                  Error *error)
{
    Pipes *pipes = allocate(1, sizeof *pipes);
    *pipes = (Pipes){
        .events = events,
        .owner = owner,
        .input = -1,
        .output = {.descriptor = -1, .on_bytes = events->on_output},
        .errors = {.descriptor = -1, .on_bytes = events->on_errors},
    };
    engine_ends[0] = engine_ends[1] = engine_ends[2] = -1;
    if (make_pipe(&engine_ends[0], &pipes->input) &&
        make_pipe(&pipes->output.descriptor, &engine_ends[1]) &&
        make_pipe(&pipes->errors.descriptor, &engine_ends[2]) &&
        fcntl(pipes->input, F_SETFL, O_NONBLOCK) == 0 && watch(pipes, &pipes->output, loop) &&
        watch(pipes, &pipes->errors, loop))
        return pipes;

    error_set(error, STATUS_HOST, "cannot make a pipe: %m");
    for (int i = 0; i < 3; i++)
        close_descriptor(&engine_ends[i]);
    pipes_close(pipes);
    return NULL;
}

static void on_handle_closed(uv_handle_t *handle)
{
    Pipes *pipes = ((OutputPipe *)handle->data)->pipes;
    if (--pipes->open_handles == 0)
        free(pipes);
}

static void close_output_pipe(OutputPipe *pipe)
{
    if (pipe->pipes)
        uv_close((uv_handle_t *)&pipe->poll, on_handle_closed);
    close_descriptor(&pipe->descriptor);
}

void pipes_close(Pipes *pipes)
{
    pipes_close_input(pipes);
    close_output_pipe(&pipes->output);
    close_output_pipe(&pipes->errors);
    if (pipes->open_handles == 0)
        free(pipes);
}

static void send_unsent(Pipes *pipes)
{
    Text *unsent = &pipes->unsent;
    if (unsent->length == 0)
        return;
    ssize_t count = TEMP_FAILURE_RETRY(write(pipes->input, unsent->data, unsent->length));
    if (count > 0 || errno != EAGAIN)
        text_drop_front(unsent, count > 0 ? (size_t)count : unsent->length);
}

void pipes_send(Pipes *pipes, const Text *message)
{
    renew_reading_time(pipes);
    pipes->held_up = 0;
    text_add_bytes(&pipes->unsent, message->data, message->length);
    send_unsent(pipes);
}

void pipes_close_input(Pipes *pipes)
{
    close_descriptor(&pipes->input);
    text_free(&pipes->unsent);
}

void pipes_read_output(Pipes *pipes)
{
    read_chunk(&pipes->output);
}

void pipes_read_all(Pipes *pipes)
{
    for (int i = 0; i < CHUNKS_IN_LARGEST_PIPE && read_chunk(&pipes->output); i++)
        continue;
    for (int i = 0; i < CHUNKS_IN_LARGEST_PIPE && read_chunk(&pipes->errors); i++)
        continue;
}

void pipes_tick(Pipes *pipes)
{
    renew_reading_time(pipes);
    send_unsent(pipes);
}

Nanos pipes_take_time_held_up(Pipes *pipes)
{
    Nanos held_up = pipes->held_up;
    pipes->held_up = 0;
    return held_up;
}

bool pipes_output_is_closed(const Pipes *pipes)
{
    return pipes->output.is_at_end;
}

bool pipes_input_is_closed(const Pipes *pipes)
{
    struct pollfd input = {.fd = pipes->input};
    return poll(&input, 1, 0) > 0 && (input.revents & POLLERR);
}

bool pipes_input_is_unread(const Pipes *pipes)
{
    int unread = 0;
    return pipes->unsent.length > 0 || (ioctl(pipes->input, FIONREAD, &unread) == 0 && unread > 0);
}
