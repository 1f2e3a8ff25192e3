#include "builder/step.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "builder/wrappers.h"
#include "os/build_activity.h"
#include "os/event_loop.h"
#include "os/now.h"
#include "player/warden_client.h"

#define LOOK_INTERVAL (250 * MILLISECOND)
enum { MAX_OUTPUT_KEPT = 128 * 1024, WORST_SLOWDOWN = 40 };

/* The poll handle of one command's output. */
typedef struct {
    uv_poll_t poll;
    int descriptor;
} OutputPoll;

struct StepRunner {
    uv_loop_t *loop;
    StepHandler on_ended;
    void *owner;
    Warden *warden;
    uv_timer_t timer;

    Build *build;
    OutputPoll *output_poll;
    Nanos looked_at, cpu, charged;
};

/* Computing and sleeping are charged in full. Waiting for a core or the disk is the host's doing,
 * and costs only enough to end a build that hides its CPU time. A long gap means that we were
 * suspended. */
Nanos step_charge(Nanos elapsed, Nanos cpu, bool wants_to_run)
{
    if (elapsed > 2 * LOOK_INTERVAL)
        elapsed = 2 * LOOK_INTERVAL;
    Nanos least = wants_to_run ? elapsed / WORST_SLOWDOWN : elapsed;
    return cpu > least ? cpu : least;
}

static void on_look(uv_timer_t *timer)
{
    StepRunner *runner = timer->data;
    BuildActivity activity = build_activity_beneath(warden_pid(runner->warden));
    Nanos now = monotonic_now();
    Nanos cpu = activity.cpu > runner->cpu ? activity.cpu - runner->cpu : 0;
    runner->charged += step_charge(now - runner->looked_at, cpu, activity.wants_to_run);
    runner->cpu += cpu;
    runner->looked_at = now;
    if (runner->charged > recipe_time_limit(&runner->build->recipe, runner->build->time_limit)) {
        runner->build->outcome.timed_out = true;
        warden_stop(runner->warden);
    }
}

/* False once there is nothing more to read for now. */
static bool read_output(StepRunner *runner)
{
    char chunk[65536];
    ssize_t count = read(runner->output_poll->descriptor, chunk, sizeof chunk);
    Text *output = &runner->build->outcome.output;
    if (count > 0 && output->length < MAX_OUTPUT_KEPT)
        text_add_bytes(output, chunk, (size_t)count);
    if (count == 0)
        uv_poll_stop(&runner->output_poll->poll);
    return count > 0 && output->length < MAX_OUTPUT_KEPT;
}

static void on_output(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    read_output(poll->data);
}

static void free_outlet(uv_handle_t *handle)
{
    OutputPoll *output_poll = (OutputPoll *)handle;
    close(output_poll->descriptor);
    free(output_poll);
}

static void end_watch(StepRunner *runner)
{
    uv_timer_stop(&runner->timer);
    if (runner->output_poll)
        uv_close((uv_handle_t *)&runner->output_poll->poll, free_outlet);
    runner->output_poll = NULL;
}

static void on_command_started(void *owner, pid_t group)
{
    StepRunner *runner = owner;
    runner->build->outcome.first_process = group;
}

static void on_command_ended(void *owner, const ProcessExit *process_exit)
{
    StepRunner *runner = owner;
    while (read_output(runner))
        continue;
    end_watch(runner);
    runner->build->outcome.process_exit = *process_exit;
    runner->on_ended(runner->owner);
}

StepRunner *step_open(uv_loop_t *loop, StepHandler on_ended, void *owner)
{
    static const WardenEvents events = {on_command_started, on_command_ended};
    StepRunner *runner = allocate(1, sizeof *runner);
    *runner = (StepRunner){.loop = loop, .on_ended = on_ended, .owner = owner};
    runner->warden = warden_open(loop, &events, runner);
    uv_timer_init(loop, &runner->timer);
    runner->timer.data = runner;
    return runner;
}

/* Returns the end that the command writes to, or -1. */
static int begin_watch(StepRunner *runner)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    OutputPoll *output_poll = allocate(1, sizeof *output_poll);
    int failure = uv_poll_init(runner->loop, &output_poll->poll, ends[0]);
    if (failure) {
        close(ends[0]);
        close(ends[1]);
        free(output_poll);
        errno = -failure;
        return -1;
    }
    output_poll->descriptor = ends[0];
    output_poll->poll.data = runner;
    runner->output_poll = output_poll;
    uv_poll_start(&output_poll->poll, UV_READABLE, on_output);
    runner->looked_at = monotonic_now();
    runner->cpu = runner->charged = 0;
    uv_timer_start(&runner->timer, on_look, LOOK_INTERVAL / MILLISECOND,
                   LOOK_INTERVAL / MILLISECOND);
    return ends[1];
}

bool step_start(StepRunner *runner, Build *build, Error *error)
{
    runner->build = build;
    int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    int output = input >= 0 ? begin_watch(runner) : -1;
    Launch launch = {
        .program = &build->program,
        .stdio = {input, output, output},
        .confined = build->context->confined,
        .is_build = true,
        .memory = BUILD_MEMORY,
        .core = ANY_CORE,
    };
    bool started = (output >= 0 || fail_host(error, "cannot start its build: %m")) &&
                   warden_launch(runner->warden, &launch, error);
    if (input >= 0)
        close(input);
    if (output >= 0)
        close(output);
    if (!started)
        end_watch(runner);
    return started;
}

void step_close(StepRunner *runner)
{
    end_watch(runner);
    warden_close(runner->warden);
    close_and_free(&runner->timer);
}
