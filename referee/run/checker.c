#include "run/checker.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>

#include "analysis/drills.h"
#include "builder/game_programs.h"

struct Checker {
    Settings settings;
    const Program *program;
    const CheckerEvents *events;
    void *owner;
    Player *player;

    /* The check in hand. */
    const Drill *drill; /* NULL for the first, which only starts the engine */
    History start;
    Tries tries;
    Trial trial;
    Random random;
    bool is_playing;
    Doubt doubt;
    Error error;
    bool has_failed_alone; /* on a healthy host */
};

static const char *title_of(const Checker *checker)
{
    return checker->drill ? checker->drill->title : "starts, and says that it is ready";
}

static int seat_of(const Checker *checker)
{
    return history_to_move(&checker->start);
}

static void trial_free(Trial *trial)
{
    fault_free(&trial->fault);
    transcript_free(&trial->transcript);
}

static void attempt(Checker *checker)
{
    trial_free(&checker->trial);
    checker->trial = (Trial){.history = checker->start};
    checker->random = (Random){(uint64_t)checker->start.length};
    checker->is_playing = true;
    checker->doubt.host = HOST_BLAMELESS;
    player_start(checker->player, checker->program, seat_of(checker), checker->start.length + 1);
}

/* False after the last that this game has. */
static bool find_next_drill(Checker *checker)
{
    const Settings *settings = &checker->settings;
    do
        checker->drill = drill_after(settings->game, checker->drill);
    while (checker->drill &&
           !drill_find_start(checker->drill, settings->game, &settings->options, &checker->start));
    return checker->drill != NULL;
}

/* If so it ends the checks, since whatever the engine made of such rules is not its fault. */
static bool have_rules_failed(Checker *checker)
{
    const Fault *fault = &checker->trial.fault;
    if (game_check(checker->settings.game, &checker->error) &&
        engine_check_fault(checker->settings.game, checker->program, fault, fault->evidence,
                           &checker->error))
        return false;
    checker->events->on_done(checker->owner, &checker->error);
    return true;
}

/* The check in hand, and all after it. */
static void skip_checks(Checker *checker)
{
    do
        checker->events->on_checked(checker->owner, title_of(checker), NULL);
    while (find_next_drill(checker));
    if (!have_rules_failed(checker))
        checker->events->on_done(checker->owner, NULL);
}

static void begin_check(Checker *checker)
{
    checker->events->on_began(checker->owner, title_of(checker));
    checker->tries = (Tries){0};
    attempt(checker);
}

static void finish_game(Checker *checker)
{
    const Trial *trial = &checker->trial;
    const History *history = &trial->history;
    checker->is_playing = false;
    if (trial->fault.detail)
        player_finish(checker->player, history, other_player(seat_of(checker)),
                      trial->fault.reason);
    else
        player_finish_early(checker->player, history);
}

static void play_on(Checker *checker)
{
    const Drill *drill = checker->drill;
    History *history = &checker->trial.history;
    bool wants_move = drill && (drill->most_moves == 0 || checker->trial.moves < drill->most_moves);
    while (wants_move && !history_is_over(history) && history_to_move(history) != seat_of(checker))
        history_play(history, drill_opponent_move(history, &checker->random));
    if (wants_move && !history_is_over(history))
        player_ask(checker->player, history);
    else
        finish_game(checker);
}

/* Other positions can tell us more about a wrong move or a crash. The rest would only be waited for
 * again. */
static bool is_worth_going_on(const Fault *fault)
{
    return !fault->detail || fault->reason == REASON_ILLEGAL_MOVE || fault->reason == REASON_CRASH;
}

/* If not, it tries again or ends the checks. */
static bool is_own_failure(Checker *checker)
{
    Settlement settlement = doubt_settle(&checker->doubt, &checker->tries);
    if (settlement == PROGRAM_HAS_FAILED) {
        checker->has_failed_alone = true;
        return true;
    }
    if (settlement == NEEDS_ANOTHER_TRY) {
        attempt(checker);
    } else {
        error_set(&checker->error, STATUS_HOST, "%s. The engine is not blamed: check it again",
                  checker->doubt.trouble.message);
        checker->events->on_done(checker->owner, &checker->error);
    }
    return false;
}

static void end_attempt(Checker *checker)
{
    if (have_rules_failed(checker))
        return;
    if (doubt_is_reasonable(&checker->doubt, 1, checker->has_failed_alone) &&
        !is_own_failure(checker))
        return;
    checker->trial.peak_memory = player_peak_memory(checker->player);
    checker->events->on_checked(checker->owner, title_of(checker), &checker->trial);
    bool has_more = find_next_drill(checker);
    if (have_rules_failed(checker))
        return;
    if (!has_more)
        checker->events->on_done(checker->owner, NULL);
    else if (is_worth_going_on(&checker->trial.fault))
        begin_check(checker);
    else
        skip_checks(checker);
}

static Nanos bank_used(const Settings *settings, const Answer *answer)
{
    return settings->bank - MAX(answer->bank_left - settings->increment, 0);
}

static void on_answer(void *owner, const Answer *answer)
{
    Checker *checker = owner;
    Trial *trial = &checker->trial;
    if (answer->doubt)
        checker->doubt = *answer->doubt;
    switch (answer->kind) {
    case ANSWER_READY:
        trial->was_ready = true;
        trial->startup = answer->timing.billed;
        play_on(checker);
        break;
    case ANSWER_MOVE:
        history_play(&trial->history, answer->move);
        trial->moves++;
        if (answer->timing.billed > trial->slowest_move)
            trial->slowest_move = answer->timing.billed;
        trial->bank_used = MAX(trial->bank_used, bank_used(&checker->settings, answer));
        play_on(checker);
        break;
    case ANSWER_FAULT:
        trial->fault = fault_copy(answer->fault);
        finish_game(checker);
        break;
    case ANSWER_HOST_FAILED:
        finish_game(checker);
        break;
    case ANSWER_FINISHED:
        end_attempt(checker);
        break;
    }
}

static void on_line(void *owner, char direction, const char *line, size_t length)
{
    Checker *checker = owner;
    if (checker->is_playing)
        transcript_add(&checker->trial.transcript, direction, line, length);
}

Checker *checker_open(uv_loop_t *loop, const Settings *settings, const Program *program,
                      const CheckerEvents *events, void *owner)
{
    Checker *checker = allocate(1, sizeof *checker);
    *checker = (Checker){
        .settings = *settings,
        .program = program,
        .events = events,
        .owner = owner,
        /* A tournament gives an engine one core, so threads must not help it here either. */
        .player = player_open(loop, settings, sched_getcpu(), on_answer, checker),
        .start = history_start(settings->game, &settings->options),
    };
    player_show_transcript(checker->player, on_line);
    return checker;
}

void checker_start(Checker *checker)
{
    checker->events->on_checked(checker->owner, "builds",
                                &(Trial){.fault = checker->program->broken});
    if (program_is_broken(checker->program))
        skip_checks(checker);
    else
        begin_check(checker);
}

void checker_close(Checker *checker)
{
    player_close(checker->player);
    trial_free(&checker->trial);
    free(checker);
}
