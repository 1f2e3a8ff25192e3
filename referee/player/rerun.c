#include "player/rerun.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "os/event_loop.h"
#include "os/files.h"

struct Rerun {
    uv_timer_t timer;
    Warden *warden;
    RerunHandler on_done;
    void *owner;
};

static void on_ended(void *owner, const ProcessExit *process_exit)
{
    Rerun *rerun = owner;
    uv_timer_stop(&rerun->timer);
    rerun->on_done(rerun->owner, process_exit->has_overflowed_stack);
}

static void on_timeout(uv_timer_t *timer)
{
    warden_stop(((Rerun *)timer->data)->warden);
}

static bool launch_with_input(Warden *warden, Launch launch, const Text *input)
{
    Error error;
    int file = memfd_create("input", MFD_CLOEXEC);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    launch.stdio[0] = file;
    launch.stdio[1] = launch.stdio[2] = nowhere;
    launch.watches_stack = true;
    bool is_launched = file >= 0 && nowhere >= 0 && write_fully(file, input->data, input->length) &&
                       lseek(file, 0, SEEK_SET) == 0 && warden_launch(warden, &launch, &error);
    for (int i = 0; i < 2; i++)
        if (launch.stdio[i] >= 0)
            close(launch.stdio[i]);
    return is_launched;
}

Rerun *rerun_open(uv_loop_t *loop, Launch launch, const Text *input, Nanos patience,
                  RerunHandler on_done, void *owner)
{
    static const WardenEvents events = {.on_ended = on_ended};
    Rerun *rerun = allocate(1, sizeof *rerun);
    *rerun =
        (Rerun){.warden = warden_open(loop, &events, rerun), .on_done = on_done, .owner = owner};
    uv_timer_init(loop, &rerun->timer);
    rerun->timer.data = rerun;
    if (!launch_with_input(rerun->warden, launch, input)) {
        rerun_close(rerun);
        return NULL;
    }
    uv_timer_start(&rerun->timer, on_timeout, (uint64_t)(patience / MILLISECOND), 0);
    return rerun;
}

void rerun_close(Rerun *rerun)
{
    if (!rerun)
        return;
    warden_close(rerun->warden);
    close_and_free(&rerun->timer);
}
