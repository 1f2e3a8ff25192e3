#include "run/game_runner.h"

#include <assert.h>
#include <stdlib.h>

#include "rules_file/answers.h"
#include "rules_process/learn.h"
#include "tournament/folder_paths.h"
#include "tournament/openings.h"

enum { HOPELESS_TIMEOUTS = 2 };

typedef struct {
    Player *player;
    const BuiltEntry *built; /* whose process it may have kept */
    uint64_t last_game;
} PlayerSlot;

/* What comes once a rules file has told about the positions that it needs. */
typedef void (*NextStep)(GameRunner *runner);

struct GameRunner {
    uv_loop_t *loop;
    const Settings *settings;
    int core;
    GameHandler on_done;
    void *owner;

    PlayerSlot slots[KEPT_ENGINES];
    PlayerSlot *seats[2];
    uint64_t games;
    bool is_busy;
    Assignment assignment;
    Match match;
    MatchAction action;
    Doubt doubts[2];
    int players_finishing;

    Learner *learner; /* NULL until a rules file is asked */
    NextStep next_step;
    Move move; /* that is being played, with its time and its note */
    Nanos billed;
    char *note;
    bool have_rules_failed;
    Error rules_failure;
};

static void empty_slot(PlayerSlot *slot)
{
    if (slot->player)
        player_close(slot->player);
    *slot = (PlayerSlot){0};
}

static Player *player_at(const GameRunner *runner, int seat)
{
    return runner->seats[seat - 1]->player;
}

static void start_engine(GameRunner *runner, int seat)
{
    const BuiltEntry *built = runner->assignment.built[seat - 1];
    /* The program that plays is the one that the record will name. */
    assert(built->state == BUILT &&
           string_equal(built->fingerprint, runner->assignment.identity.fingerprints[seat - 1]));
    /* A class's engines that never say ready would otherwise cost hours of start-up limits. */
    player_doubt_start(player_at(runner, seat),
                       !built->has_started && built->start_timeouts >= HOPELESS_TIMEOUTS);
    player_expect_lone_move(player_at(runner, seat), runner->match.exam_seat != 0);
    player_start(player_at(runner, seat), &built->program, seat,
                 identity_seed(&runner->assignment.identity, seat));
}

static void break_off(GameRunner *runner)
{
    game_runner_abandon(runner);
    runner->on_done(runner->owner, runner);
}

static void fail_by_rules(GameRunner *runner, const Error *failure)
{
    runner->rules_failure = *failure;
    runner->have_rules_failed = failure->status != STATUS_HOST;
    runner->doubts[0] = (Doubt){.host = HOST_CERTAIN,
                                .allowed = demand_of_game(RULES_MEMORY, runner->core),
                                .trouble = *failure};
    break_off(runner);
}

static void on_learned(void *owner, const Error *failure)
{
    GameRunner *runner = owner;
    if (failure)
        fail_by_rules(runner, failure);
    else
        runner->next_step(runner);
}

/* The loop goes on meanwhile, and no engine's clock runs. */
static void learn(GameRunner *runner, Query query, NextStep next_step)
{
    if (!runner->learner)
        runner->learner = learner_open(runner->loop, runner->core, on_learned, runner);
    query.wants |= answers_usual_wants(query.line->game) | WANT_STATE;
    runner->next_step = next_step;
    bool is_about_one_position = !query.more && !(query.wants & WANT_ANEW);
    if (is_about_one_position && learner_knows(runner->learner, query.line, query.wants))
        next_step(runner);
    else
        learner_ask(runner->learner, &query);
}

static void finish(GameRunner *runner)
{
    const Match *match = &runner->match;
    Error failure;
    if (!game_check(runner->settings->game, &failure)) {
        fail_by_rules(runner, &failure);
        return;
    }
    runner->players_finishing = match->exam_seat ? 1 : 2;
    if (match->exam_seat && !match_fault(match, match->exam_seat)) {
        player_finish_early(player_at(runner, match->exam_seat), &match->history);
        return;
    }
    for (int seat = 1; seat <= 2; seat++)
        if (assignment_has_seat(&runner->assignment, seat))
            player_finish(player_at(runner, seat), &match->history, match_winner(match),
                          match_reason(match));
}

static void act(GameRunner *runner, MatchAction action)
{
    const Match *match = &runner->match;
    runner->action = action;
    if (action.step == MATCH_START_ENGINE) {
        start_engine(runner, action.seat);
    } else if (action.step == MATCH_ASK_FOR_MOVE) {
        player_ask(player_at(runner, action.seat), &match->history);
    } else if (runner->settings->game->source) {
        /* A game stands only if the file tells the same story twice. */
        learn(runner, (Query){.line = &match->history, .wants = WANT_ANEW}, finish);
    } else {
        finish(runner);
    }
}

static void play_move(GameRunner *runner)
{
    act(runner, match_on_move(&runner->match, runner->move, runner->billed, runner->note));
}

static void take_move(GameRunner *runner, const Answer *answer)
{
    runner->move = answer->move;
    runner->billed = answer->timing.billed;
    string_replace(&runner->note, answer->note);
    if (!runner->settings->game->source) {
        play_move(runner);
        return;
    }
    History next = runner->match.history;
    history_play(&next, answer->move);
    learn(runner, (Query){.line = &next, .first = next.length}, play_move);
}

static void begin_match(GameRunner *runner)
{
    const GameIdentity *identity = &runner->assignment.identity;
    History opening;
    Error failure;
    if (opening_read(runner->settings, identity->opening, &opening, &failure) &&
        (assignment_has_seat(&runner->assignment, history_to_move(&opening)) ||
         fail_usage(&failure, "its \"player\" is not the one to move"))) {
        act(runner,
            (identity->exam_seat ? match_begin_exam : match_begin)(&runner->match, &opening));
    } else {
        error_prefix(&failure, "%s %d in " TOURNAMENT_FILE,
                     identity->exam_seat ? "an exam position of level" : "opening",
                     identity->round);
        fail_by_rules(runner, &failure);
    }
}

static void tell_broken_rule(GameRunner *runner)
{
    player_tell_broken_rule(player_at(runner, runner->action.seat),
                            learner_explanation(runner->learner));
}

static void on_illegal_move(void *owner, const History *history, const char *move)
{
    GameRunner *runner = owner;
    runner->next_step = tell_broken_rule;
    learner_explain(runner->learner, history, move);
}

static void note_start(GameRunner *runner, const Answer *answer)
{
    BuiltEntry *built = runner->assignment.built[runner->action.seat - 1];
    built->has_started |= answer->kind == ANSWER_READY;
    built->start_timeouts +=
        answer->kind == ANSWER_FAULT && answer->timing.billed > runner->settings->startup;
}

static void on_answer(void *owner, const Answer *answer)
{
    GameRunner *runner = owner;
    if (runner->action.step == MATCH_START_ENGINE)
        note_start(runner, answer);
    if (answer->doubt)
        runner->doubts[runner->action.seat - 1] = *answer->doubt;
    switch (answer->kind) {
    case ANSWER_READY:
        act(runner, match_on_ready(&runner->match));
        break;
    case ANSWER_MOVE:
        take_move(runner, answer);
        break;
    case ANSWER_FAULT:
        act(runner, match_on_fault(&runner->match, answer->fault));
        break;
    case ANSWER_HOST_FAILED:
        break_off(runner);
        break;
    case ANSWER_FINISHED:
        runner->is_busy = --runner->players_finishing > 0;
        if (!runner->is_busy)
            runner->on_done(runner->owner, runner);
        break;
    }
}

/* The slot that this entry had, or else the one that has been free the longest. */
static PlayerSlot *kept_slot(GameRunner *runner, const BuiltEntry *built)
{
    PlayerSlot *oldest = &runner->slots[0];
    for (PlayerSlot *slot = runner->slots; slot < runner->slots + KEPT_ENGINES; slot++) {
        if (slot->built == built)
            return slot;
        if (slot->last_game < oldest->last_game)
            oldest = slot;
    }
    empty_slot(oldest);
    return oldest;
}

static PlayerSlot *take_slot(GameRunner *runner, int seat)
{
    const BuiltEntry *built = runner->assignment.built[seat - 1];
    PlayerSlot *slot =
        runner->settings->reuse ? kept_slot(runner, built) : &runner->slots[seat - 1];
    if (!slot->player)
        slot->player = player_open(runner->loop, runner->settings, runner->core, on_answer, runner);
    if (runner->settings->game->source)
        player_ask_owner_for_rules(slot->player, on_illegal_move);
    slot->built = built;
    slot->last_game = runner->games;
    return slot;
}

GameRunner *game_runner_open(uv_loop_t *loop, const Settings *settings, int core,
                             GameHandler on_done, void *owner)
{
    GameRunner *runner = allocate(1, sizeof *runner);
    runner->loop = loop;
    runner->settings = settings;
    runner->core = core;
    runner->on_done = on_done;
    runner->owner = owner;
    return runner;
}

void game_runner_close(GameRunner *runner)
{
    game_runner_abandon(runner);
    match_free(&runner->match);
    free(runner->note);
    free(runner);
}

void game_runner_play(GameRunner *runner, const Assignment *assignment)
{
    assert(!runner->is_busy);
    assert((assignment->built[0] == assignment->built[1]) == (assignment->identity.exam_seat != 0));
    runner->assignment = *assignment;
    runner->is_busy = true;
    runner->games++;
    for (int seat = 1; seat <= 2; seat++) {
        runner->seats[seat - 1] =
            assignment_has_seat(assignment, seat) ? take_slot(runner, seat) : NULL;
        runner->doubts[seat - 1].host = HOST_BLAMELESS;
    }
    match_free(&runner->match);
    const Settings *settings = runner->settings;
    runner->match = (Match){.history = history_start(settings->game, &settings->options)};
    runner->have_rules_failed = false;
    if (runner->learner)
        learner_release(runner->learner);
    if (settings->game->source)
        learn(runner, (Query){.line = &runner->match.history, .more = assignment->identity.opening},
              begin_match);
    else
        begin_match(runner);
}

void game_runner_abandon(GameRunner *runner)
{
    for (int i = 0; i < KEPT_ENGINES; i++)
        empty_slot(&runner->slots[i]);
    if (runner->learner)
        learner_close(runner->learner);
    runner->learner = NULL;
    runner->is_busy = false;
}

bool game_runner_is_busy(const GameRunner *runner)
{
    return runner->is_busy;
}

const Assignment *game_runner_assignment(const GameRunner *runner)
{
    return &runner->assignment;
}

const Match *game_runner_match(const GameRunner *runner)
{
    return &runner->match;
}

const Error *game_runner_rules_failure(const GameRunner *runner)
{
    return runner->have_rules_failed ? &runner->rules_failure : NULL;
}

const Doubt *game_runner_doubt(const GameRunner *runner, int seat)
{
    return &runner->doubts[seat - 1];
}

const Text *game_runner_log(GameRunner *runner, int seat)
{
    return player_log(player_at(runner, seat));
}
