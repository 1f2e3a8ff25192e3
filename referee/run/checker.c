#include "run/checker.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/random.h"
#include "builder/game_programs.h"
#include "rules_file/answers.h"
#include "rules_process/learn.h"

typedef void (*CheckerStep)(Checker *checker);

struct Checker {
    Settings settings;
    const DrillStarts *drills;
    const Program *program;
    const CheckerEvents *events;
    void *owner;
    Player *player;
    Learner *learner; /* NULL for a game in C */
    CheckerStep next_step;

    /* The check in hand. */
    DrillStart start; /* with no drill for the first, which only starts the engine */
    size_t drills_begun;
    Tries tries;
    Trial trial;
    Random random;
    bool is_playing;
    Doubt doubt;
    Error error;
    bool has_failed_alone; /* on a healthy host */

    /* The opponent's moves that are yet to be tried, and the line with the latest. */
    MoveList untried;
    History reply;
};

static const char *title_of(const Checker *checker)
{
    return checker->start.drill ? checker->start.drill->title : "starts, and says that it is ready";
}

static void trial_free(Trial *trial)
{
    fault_free(&trial->fault);
    transcript_free(&trial->transcript);
}

static void attempt(Checker *checker)
{
    trial_free(&checker->trial);
    checker->trial = (Trial){.history = checker->start.history};
    checker->random = (Random){(uint64_t)checker->start.history.length};
    if (checker->learner)
        learner_release(checker->learner);
    checker->is_playing = true;
    checker->doubt.host = HOST_BLAMELESS;
    player_start(checker->player, checker->program, checker->start.seat,
                 checker->start.history.length + 1);
}

/* False after the last that this game has. */
static bool find_next_drill(Checker *checker)
{
    if (checker->drills_begun == checker->drills->count)
        return false;
    checker->start = checker->drills->items[checker->drills_begun++];
    return true;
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
        player_finish(checker->player, history, other_player(checker->start.seat),
                      trial->fault.reason);
    else
        player_finish_early(checker->player, history);
}

static void on_learned(void *owner, const Error *failure)
{
    Checker *checker = owner;
    if (failure) {
        checker->error = *failure;
        checker->events->on_done(checker->owner, &checker->error);
    } else {
        checker->next_step(checker);
    }
}

/* The loop goes on while a rules file tells of the line's last position. */
static void learn(Checker *checker, const History *line, CheckerStep next_step)
{
    unsigned wants = checker->learner ? answers_usual_wants(line->game) | WANT_STATE : 0;
    checker->next_step = next_step;
    if (!checker->learner || learner_knows(checker->learner, line, wants))
        next_step(checker);
    else
        learner_ask(checker->learner,
                    &(Query){.line = line, .first = line->length, .wants = wants});
}

static void play_on(Checker *checker);
static void try_reply(Checker *checker);

/* The opponent plays at random, but ends the game only if it must. */
static void judge_reply(Checker *checker)
{
    if (history_is_over(&checker->reply) && checker->untried.count > 0) {
        try_reply(checker);
    } else {
        checker->trial.history = checker->reply;
        play_on(checker);
    }
}

static void try_reply(Checker *checker)
{
    MoveList *untried = &checker->untried;
    Move *move = &untried->moves[random_below(&checker->random, untried->count)];
    checker->reply = checker->trial.history;
    history_play(&checker->reply, *move);
    *move = untried->moves[--untried->count];
    learn(checker, &checker->reply, judge_reply);
}

static void play_on(Checker *checker)
{
    const Drill *drill = checker->start.drill;
    History *history = &checker->trial.history;
    bool wants_move = drill && (drill->most_moves == 0 || checker->trial.moves < drill->most_moves);
    if (!wants_move || history_is_over(history)) {
        finish_game(checker);
    } else if (history_to_move(history) == checker->start.seat) {
        player_ask(checker->player, history);
    } else {
        history_legal(history, &checker->untried);
        try_reply(checker);
    }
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
        learn(checker, &trial->history, play_on);
        break;
    case ANSWER_MOVE:
        history_play(&trial->history, answer->move);
        trial->moves++;
        if (answer->timing.billed > trial->slowest_move)
            trial->slowest_move = answer->timing.billed;
        trial->bank_used = MAX(trial->bank_used, bank_used(&checker->settings, answer));
        learn(checker, &trial->history, play_on);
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

Checker *checker_open(uv_loop_t *loop, const Settings *settings, const DrillStarts *drills,
                      const Program *program, int core, const CheckerEvents *events, void *owner)
{
    Checker *checker = allocate(1, sizeof *checker);
    *checker = (Checker){
        .settings = *settings,
        .program = program,
        .events = events,
        .owner = owner,
        .drills = drills,
        .player = player_open(loop, settings, core, on_answer, checker),
        .learner = settings->game->source ? learner_open(loop, core, on_learned, checker) : NULL,
        .start.history = history_start(settings->game, &settings->options),
    };
    checker->start.seat = history_to_move(&checker->start.history);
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
    if (checker->learner)
        learner_close(checker->learner);
    trial_free(&checker->trial);
    free(checker);
}
