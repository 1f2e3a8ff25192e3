#include "site/http/play/browser_game.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "builder/game_programs.h"
#include "os/host.h"
#include "os/now.h"

BrowserGame *browser_game_open(BrowserGameOwner owner, Program *program, const Settings *settings)
{
    struct {
        uint8_t handle[HANDLE_BYTES];
        uint32_t seed;
    } random;
    if (getentropy(&random, sizeof random) != 0) {
        program_free(program);
        return NULL;
    }
    BrowserGame *game = allocate(1, sizeof *game);
    game->owner = owner;
    for (size_t i = 0; i < HANDLE_BYTES; i++)
        snprintf(game->handle + 2 * i, 3, "%02x", random.handle[i]);
    game->seed = (int32_t)(random.seed & INT32_MAX);
    game->program = *program;
    game->settings = *settings;
    game->bank.settings = &game->settings;
    game->heard_at = monotonic_now();
    return game;
}

static void end_process(BrowserGame *game, StopCause cause)
{
    if (!game->player)
        return;
    player_close(game->player);
    if (game->learner)
        learner_close(game->learner);
    usage_free(&game->usage);
    game->player = NULL;
    game->learner = NULL;
    game->memory = 0;
    game->stop = cause;
}

void browser_game_close(BrowserGame *game)
{
    end_process(game, STOP_NONE);
    held_facts_release(&game->positions);
    program_free(&game->program);
    bank_free(&game->bank);
    fault_free(&game->fault);
    free(game->note);
    free(game);
}

static void settle(BrowserGame *game, MoveProgress progress)
{
    bool was_working = browser_game_is_working(game);
    game->progress = progress;
    held_facts_release(&game->positions);
    /* It is not held to one core, so its threads may use more time than passes. */
    if (was_working)
        game->owner.on_worked(game->owner.owner, MAX(monotonic_now() - game->begun_at, game->cpu));
}

void browser_game_cancel(BrowserGame *game, StopCause cause)
{
    if (browser_game_is_working(game))
        end_process(game, cause);
    settle(game, MOVE_UNASKED);
}

void browser_game_stop(BrowserGame *game, StopCause cause)
{
    end_process(game, cause);
    if (browser_game_is_working(game))
        settle(game, MOVE_UNASKED);
}

static int shared_plies(const History *one, const History *other)
{
    int plies = 0;
    while (plies < one->length && plies < other->length && one->moves[plies] == other->moves[plies])
        plies++;
    return plies;
}

bool browser_game_was_asked(const BrowserGame *game, const History *line)
{
    return game->progress != MOVE_UNASKED && line->length == game->asked.length &&
           shared_plies(line, &game->asked) == line->length;
}

void browser_game_ask(BrowserGame *game, const History *line, HeldFacts *positions)
{
    browser_game_cancel(game, STOP_UNDO);
    int kept = shared_plies(line, &game->played);
    if (kept < game->played.length)
        end_process(game, STOP_UNDO);
    bank_rewind(&game->bank, kept + 1);
    game->seat = history_to_move(line);
    game->asked = *line;
    game->positions = *positions;
    *positions = (HeldFacts){0};
    game->asked_at = monotonic_now();
    game->restart = STOP_NONE;
    game->progress = MOVE_WAITING;
}

static Nanos take_cpu(BrowserGame *game)
{
    Interval interval = {0};
    pid_t warden = player_warden(game->player);
    return warden && usage_take(&game->usage, warden, &interval) ? interval.ran : 0;
}

Nanos browser_game_idle_cpu(BrowserGame *game)
{
    game->idle_cpu += take_cpu(game);
    return game->idle_cpu;
}

static void think(BrowserGame *game)
{
    game->progress = MOVE_THINKING;
    player_ask(game->player, &game->asked);
}

static void take_move(BrowserGame *game, const Answer *answer)
{
    game->played = game->asked;
    history_play(&game->played, answer->move);
    bank_pay(&game->bank, game->played.length, answer->timing);
    string_replace(&game->note, answer->note);
    take_cpu(game);
    game->idle_cpu = 0;
    pid_t warden = player_warden(game->player);
    game->memory = warden ? usage_resident_memory(warden) : 0;
    settle(game, MOVE_MADE);
}

static void take_fault(BrowserGame *game, const Fault *fault)
{
    fault_free(&game->fault);
    game->fault = fault_copy(fault);
    bool is_its_own = engine_check_fault(game->settings.game, &game->program, fault,
                                         text_string(player_log(game->player)), &game->failure);
    end_process(game, is_its_own ? STOP_UNDO : STOP_HOST_FAILED);
    settle(game, is_its_own ? MOVE_FAULTED : MOVE_RULES_FAILED);
}

static void on_answer(void *owner, const Answer *answer)
{
    BrowserGame *game = owner;
    game->cpu += answer->timing.cpu;
    if (answer->kind == ANSWER_READY) {
        player_resume_bank(game->player, &game->bank);
        think(game);
    } else if (answer->kind == ANSWER_MOVE) {
        take_move(game, answer);
    } else if (answer->kind == ANSWER_FAULT) {
        take_fault(game, answer->fault);
    } else {
        end_process(game, STOP_HOST_FAILED);
        settle(game, MOVE_HOST_FAILED);
    }
}

static void on_explained(void *owner, const Error *failure)
{
    (void)failure; /* an explanation never fails */
    BrowserGame *game = owner;
    player_tell_broken_rule(game->player, learner_explanation(game->learner));
}

static void on_illegal_move(void *owner, const History *history, const char *move)
{
    BrowserGame *game = owner;
    game->learner = learner_open(game->owner.loop, ANY_CORE, on_explained, game);
    learner_explain(game->learner, history, move);
}

void browser_game_work(BrowserGame *game)
{
    assert(game->progress == MOVE_WAITING);
    game->begun_at = monotonic_now();
    game->cpu = 0;
    if (game->player) {
        think(game);
        return;
    }
    game->progress = MOVE_STARTING;
    game->restart = game->stop;
    game->joined = game->asked.length;
    game->player = player_open(game->owner.loop, &game->settings, ANY_CORE, on_answer, game);
    player_always_pause(game->player);
    if (game->settings.game->source)
        player_ask_owner_for_rules(game->player, on_illegal_move);
    player_start(game->player, &game->program, game->seat, game->seed);
}
