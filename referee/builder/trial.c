#include "builder/trial.h"

#include <stdlib.h>

#include "os/host.h"
#include "player/player.h"

struct TrialRunner {
    Player *player;
    History start;
    TrialHandler on_ended;
    void *owner;

    Build *build;
};

static void on_answer(void *owner, const Answer *answer)
{
    TrialRunner *runner = owner;
    if (answer->kind == ANSWER_FAULT)
        runner->build->trial = fault_copy(answer->fault);
    if (answer->doubt)
        runner->build->doubt = *answer->doubt;
    if (answer->kind == ANSWER_FINISHED)
        runner->on_ended(runner->owner);
    else /* To the engine, its opponent did not start. */
        player_finish(runner->player, &runner->start, 1, REASON_NO_START);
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
    build->doubt.host = HOST_BLAMELESS;
    player_doubt_start(runner->player, build->is_trial_brief);
    player_start(runner->player, &build->program, 1, 1);
}

void trial_close(TrialRunner *runner)
{
    player_close(runner->player);
    free(runner);
}
