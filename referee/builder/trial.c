#include "builder/trial.h"

#include <stdlib.h>

#include "os/host.h"
#include "player/player.h"

enum { MOST_ATTEMPTS = 3 };

struct TrialRunner {
    Player *player;
    History start;
    TrialHandler on_ended;
    void *owner;

    Build *build;
    int attempts;
    bool has_host_failed;
};

static void attempt(TrialRunner *runner)
{
    runner->attempts++;
    runner->has_host_failed = false;
    player_doubt_start(runner->player, runner->build->is_trial_brief);
    player_start(runner->player, &runner->build->program, 1, 1);
}

static void on_answer(void *owner, const Answer *answer)
{
    TrialRunner *runner = owner;
    if (answer->kind == ANSWER_FAULT)
        runner->build->trial = fault_copy(answer->fault);
    if (answer->kind == ANSWER_HOST_FAILED) {
        runner->has_host_failed = true;
        error_set(&runner->build->error, STATUS_HOST, "%s", answer->trouble);
    }
    if (answer->kind != ANSWER_FINISHED) {
        /* To the engine, its opponent did not start. */
        player_finish(runner->player, &runner->start, 1, REASON_NO_START);
    } else if (runner->has_host_failed && runner->attempts < MOST_ATTEMPTS) {
        attempt(runner);
    } else {
        if (runner->has_host_failed)
            runner->build->state = BUILD_HOST_FAILED;
        runner->on_ended(runner->owner);
    }
}

TrialRunner *trial_open(uv_loop_t *loop, const Settings *settings, TrialHandler on_ended,
                        void *owner)
{
    Settings once = *settings;
    once.reuse = false;
    TrialRunner *runner = allocate(1, sizeof *runner);
    *runner = (TrialRunner){
        .player = player_open(loop, &once, ANY_CORE, on_answer, runner),
        .start = history_start(settings->game, &settings->options),
        .on_ended = on_ended,
        .owner = owner,
    };
    return runner;
}

void trial_start(TrialRunner *runner, Build *build)
{
    runner->build = build;
    runner->attempts = 0;
    attempt(runner);
}

void trial_close(TrialRunner *runner)
{
    player_close(runner->player);
    free(runner);
}
