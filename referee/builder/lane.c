#include "builder/lane.h"

#include "builder/builtin_program.h"
#include "builder/sample.h"

void lane_advance(uv_work_t *work)
{
    Lane *lane = work->data;
    Build *build = &lane->build;
    if (lane->entry.kind != ENTRY_BUILTIN)
        build_advance(build);
    else if (builtin_program(lane->settings, lane->entry.source, &build->program, &build->error))
        build->state = BUILD_DONE;
    else
        build->state = BUILD_HOST_FAILED;
}

bool lane_start_command(Lane *lane, void (*on_ended)(void *lane))
{
    if (lane->build.state == BUILD_HAS_TRIAL) {
        Settings settings = lane->build.sample ? sample_settings(lane->settings) : *lane->settings;
        if (!lane->trial)
            lane->trial = trial_open(lane->loop, &settings, on_ended, lane);
        trial_start(lane->trial, &lane->build);
        return true;
    }
    if (!lane->runner)
        lane->runner = step_open(lane->loop, on_ended, lane);
    return step_start(lane->runner, &lane->build, &lane->build.error);
}

void lane_close_runners(Lane *lane)
{
    if (lane->runner)
        step_close(lane->runner);
    if (lane->trial)
        trial_close(lane->trial);
    lane->runner = NULL;
    lane->trial = NULL;
}

void lane_clear(Lane *lane)
{
    build_free(&lane->build);
    entry_free(&lane->entry);
    lane->build = (Build){0};
    lane->is_busy = lane->is_retried = false;
}
