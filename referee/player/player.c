#include "player/player.h"

#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "match/time_limits.h"
#include "player/closed_path.h"
#include "player/probe.h"
#include "player/rerun.h"

#define OFF_TURN_TICK (100 * MILLISECOND)
#define IDLE_WHEN_HOPELESS (100 * MILLISECOND)
#define LEAST_TIME_FOR_RERUN (3 * SECOND)

typedef enum {
    PHASE_BETWEEN_GAMES,
    PHASE_ON_TURN,
    PHASE_OFF_TURN,
    PHASE_FAILING, /* the verdict is in, and we wait for the process to be gone */
    PHASE_AWAITING_RULE,
    PHASE_FAILED,
    PHASE_LEAVING, /* the game is over */
    PHASE_CLOSING,
} Phase;

struct Player {
    Settings given_settings;
    Settings settings; /* for the program in hand */
    AnswerHandler on_answer;
    void *owner;
    Process process;
    uv_timer_t tick;
    uv_idle_t soon;
    int open_handles;

    Phase phase;
    const Program *program;
    int32_t seed;
    bool is_reused;   /* its process played an earlier game */
    bool is_hopeless; /* see player_doubt_start */
    bool is_for_lone_move;
    Probe probe;
    Rerun *rerun;
    bool was_rerun;
    RuleHandler on_illegal_move; /* or NULL */
    char *broken_rule;
    Verdict verdict;
    Timing timing;
    Fault fault;
    Error trouble;
    Doubt doubt;
    Text message, log;
};

static void advance(void *owner);

static void on_soon(uv_idle_t *idle)
{
    uv_idle_stop(idle);
    advance(idle->data);
}

static void advance_soon(Player *player)
{
    uv_idle_start(&player->soon, on_soon);
}

static void on_tick(uv_timer_t *timer)
{
    Player *player = timer->data;
    process_tick(&player->process);
    advance(player);
}

static void enter(Player *player, Phase phase)
{
    player->phase = phase;
    bool is_running = process_is_running(&player->process);
    bool is_resting =
        phase == PHASE_BETWEEN_GAMES || phase == PHASE_AWAITING_RULE || phase == PHASE_FAILED;
    uint64_t period = (phase == PHASE_OFF_TURN ? OFF_TURN_TICK : CLOCK_TICK) / MILLISECOND;
    bool is_banked = phase == PHASE_ON_TURN && player->process.clock.is_banked;
    uint64_t first = is_banked ? FIRST_BANKED_TICK / MILLISECOND : period;
    if (is_running && !is_resting)
        uv_timer_start(&player->tick, on_tick, first, period);
    else
        uv_timer_stop(&player->tick);
    /* With no process there will be no event. */
    if (!is_running && !is_resting && phase != PHASE_OFF_TURN)
        advance_soon(player);
}

static void send_message(Player *player)
{
    process_send(&player->process, &player->message);
    text_truncate(&player->message, 0);
    process_resume(&player->process);
}

static void begin_turn(Player *player)
{
    Process *process = &player->process;
    if (player->settings.bank && process->seat.awaiting == AWAITING_MOVE)
        clock_start_banked(&process->clock, player->settings.margin, process->is_paused);
    else
        clock_start(&process->clock, player->settings.margin, process->is_paused);
    send_message(player);
    enter(player, PHASE_ON_TURN);
}

static void start_game(Player *player, int seat)
{
    Process *process = &player->process;
    player->is_reused = process_is_running(process);
    player->probe = (Probe){0};
    player->was_rerun = false;
    string_replace(&player->broken_rule, NULL);
    player->verdict = (Verdict){0};
    fault_free(&player->fault);
    seat_reset(&process->seat, &player->settings, seat);
    if (program_is_broken(player->program)) {
        player->fault = fault_copy(&player->program->broken);
        player->verdict.kind = VERDICT_FAILED;
        enter(player, PHASE_FAILING);
    } else if (player->is_reused || process_launch(process, player->program, &player->trouble)) {
        seat_ask_ready(&process->seat, player->seed, &player->message);
        begin_turn(player);
    } else {
        player->verdict.kind = VERDICT_HOST_FAILED;
        enter(player, PHASE_FAILING);
    }
}

static void accept_answer(Player *player)
{
    Seat *seat = &player->process.seat;
    process_pause(&player->process);
    Answer answer = {
        .kind = seat->awaiting == AWAITING_MOVE ? ANSWER_MOVE : ANSWER_READY,
        .move = seat->reply.move,
        .timing = player->timing,
    };
    answer.note = seat_accept(seat, player->timing);
    answer.bank_left = bank_left(&seat->bank);
    enter(player, PHASE_OFF_TURN);
    player->on_answer(player->owner, &answer);
}

static void explain_host_failure(Player *player)
{
    const Seat *seat = &player->process.seat;
    if (!seat->has_ended)
        error_set(&player->trouble, STATUS_HOST, "the machine was too busy to run an engine for %s",
                  rough_duration_label(player->timing.wall).text);
    else
        error_set(&player->trouble, STATUS_HOST, "the machine could not run an engine (%s)",
                  process_failure_label(&seat->process_exit).text);
}

static void begin_failing(Player *player)
{
    Process *process = &player->process;
    bool is_silent = player->verdict.kind == VERDICT_FAILED && !process->seat.has_reply &&
                     player->verdict.failure == FAILURE_NO_ANSWER && process_is_running(process);
    if (player->verdict.kind == VERDICT_HOST_FAILED)
        explain_host_failure(player);
    if (is_silent)
        player->probe = probe_begin(process, player->seed);
    else
        process_kill(process);
    enter(player, PHASE_FAILING);
}

static bool has_given_up(const Player *player)
{
    const Process *process = &player->process;
    const Clock *clock = &process->clock;
    return player->is_hopeless && !process->seat.was_ready && clock->watch.is_asleep &&
           clock->watch.idle >= IDLE_WHEN_HOPELESS && !pipes_input_is_unread(process->pipes) &&
           usage_awaits_input(clock->warden);
}

static void judge_turn(Player *player)
{
    Process *process = &player->process;
    Seat *seat = &process->seat;
    if (process_is_running(process))
        clock_excuse(&process->clock, pipes_take_time_held_up(process->pipes),
                     seat_allowance(seat));
    clock_update(&process->clock, seat->has_reply || seat->has_ended, seat_allowance(seat));
    player->timing = stopwatch_read(&process->clock.watch);
    if (player->timing.billed > seat_allowance(seat) && process_is_running(process))
        seat->is_input_closed = pipes_input_is_closed(process->pipes);

    player->verdict = seat_judge(seat, &process->clock.watch);
    if (player->verdict.is_estimated)
        player->timing = stopwatch_estimate(&process->clock.watch);
    if (player->verdict.kind == VERDICT_WAIT && has_given_up(player))
        player->verdict = (Verdict){.kind = VERDICT_FAILED, .failure = FAILURE_NO_ANSWER};
    if (player->verdict.kind == VERDICT_ANSWERED)
        accept_answer(player);
    else if (player->verdict.kind != VERDICT_WAIT)
        begin_failing(player);
}

static void diagnose_failure(Player *player)
{
    const Seat *seat = &player->process.seat;
    Fault *fault = &player->fault;
    const Program *program = player->program;
    Text errors = {0};
    if (player->settings.sandbox)
        excerpt_write(&seat->errors, &errors);
    ClosedPath closed = closed_path_find(program, text_string(&errors));
    *fault = seat_diagnose(seat, (Symptoms){.failure = player->verdict.failure,
                                            .timing = player->timing,
                                            .language = program->language,
                                            .directory = program->directory,
                                            .only_defines = program->only_defines,
                                            .heap = program->heap,
                                            .broken_rule = player->broken_rule,
                                            .closed = closed});
    closed_path_free(&closed);
    text_free(&errors);
    if (player->verdict.failure == FAILURE_NO_ANSWER && !seat->was_ready &&
        player->timing.billed <= seat_allowance(seat)) {
        char *detail = string_format("%s (It had used up the whole limit in earlier games, so this "
                                     "time we stopped waiting once it was waiting for us.)",
                                     fault->detail);
        free(fault->detail);
        fault->detail = detail;
    }
}

static bool has_passed_a_limit(const Player *player)
{
    const Seat *seat = &player->process.seat;
    return process_passed_a_limit(&seat->process_exit) || player->timing.cpu > seat_allowance(seat);
}

static void find_doubt(Player *player)
{
    const Process *process = &player->process;
    bool is_hosts = player->verdict.kind == VERDICT_HOST_FAILED;
    Text output = {0};
    seat_write_log(&process->seat, &output);
    player->doubt = doubt_about(&(Incident){
        .program = player->program,
        .process_exit = &process->seat.process_exit,
        .output = text_string(&output),
        .trouble = is_hosts ? player->trouble.message : NULL,
        .is_measured =
            !is_hosts && (program_is_broken(player->program) || has_passed_a_limit(player)),
        .is_estimated = player->verdict.is_estimated,
        .is_unconfined = !player->settings.sandbox,
        .has_full_heap = player->fault.detail && player->fault.reason == REASON_MEMORY,
        .first_process = process->first,
        .allowed = demand_of_game(player->settings.memory, process->core),
    });
    text_free(&output);
}

static void report_failure(Player *player)
{
    const Seat *seat = &player->process.seat;
    /* Nothing that an engine did after its last game may cost it this one. */
    if (player->is_reused && !seat->was_ready) {
        start_game(player, seat->number);
        return;
    }
    /* The warden's word on how it ended can come after the verdict. */
    if (seat->has_ended && seat->process_exit.kind == PROCESS_HOST_FAILED) {
        player->verdict.kind = VERDICT_HOST_FAILED;
        explain_host_failure(player);
    }
    if (player->verdict.kind == VERDICT_FAILED && !player->fault.detail)
        diagnose_failure(player);
    find_doubt(player);
    Answer answer = {.kind = ANSWER_HOST_FAILED, .doubt = &player->doubt};
    if (player->doubt.host != HOST_CERTAIN) {
        answer.kind = ANSWER_FAULT;
        answer.timing = player->timing;
        answer.fault = &player->fault;
    }
    enter(player, PHASE_FAILED);
    player->on_answer(player->owner, &answer);
}

static void on_rerun_done(void *owner, bool has_overflowed)
{
    Player *player = owner;
    rerun_close(player->rerun);
    player->rerun = NULL;
    player->process.seat.process_exit.has_overflowed_stack = has_overflowed;
    advance(player);
}

static bool ask_for_broken_rule(Player *player)
{
    const Seat *seat = &player->process.seat;
    Label move;
    if (!player->on_illegal_move || player->broken_rule || !seat->was_ready ||
        player->verdict.kind != VERDICT_FAILED || player->verdict.failure != FAILURE_ILLEGAL_MOVE ||
        !diagnosis_read_move(&seat->history, text_string(&seat->reply.spelling), &move))
        return false;
    enter(player, PHASE_AWAITING_RULE);
    player->on_illegal_move(player->owner, &seat->history, move.text);
    return true;
}

/* The process is gone. A segmentation fault leaves no word of its cause, so we go and look. */
static void conclude_failure(Player *player)
{
    const Process *process = &player->process;
    const Seat *seat = &process->seat;
    if (!player->was_rerun && player->verdict.kind == VERDICT_FAILED && !seat->has_reply &&
        !seat->is_probed && process_died_of(&seat->process_exit, SIGSEGV)) {
        Text input = {0};
        seat_write_rerun(seat, player->seed, &input);
        player->rerun =
            rerun_open(process->loop, process_describe_launch(process, player->program), &input,
                       LEAST_TIME_FOR_RERUN + 2 * player->timing.wall, on_rerun_done, player);
        text_free(&input);
    }
    player->was_rerun = true;
    if (!player->rerun && !ask_for_broken_rule(player))
        report_failure(player);
}

static void on_handle_closed(uv_handle_t *handle)
{
    Player *player = handle->data;
    if (--player->open_handles == 0)
        free(player);
}

static void destroy(Player *player)
{
    rerun_close(player->rerun);
    process_close(&player->process);
    fault_free(&player->fault);
    text_free(&player->message);
    text_free(&player->log);
    free(player->broken_rule);
    uv_close((uv_handle_t *)&player->tick, on_handle_closed);
    uv_close((uv_handle_t *)&player->soon, on_handle_closed);
}

/* Every event ends here. */
static void advance(void *owner)
{
    Player *player = owner;
    bool is_running = process_is_running(&player->process);
    if (player->phase == PHASE_ON_TURN) {
        judge_turn(player);
    } else if (player->phase == PHASE_OFF_TURN) {
        process_pause(&player->process); /* again, since a timer of its own can wake it */
    } else if (player->phase == PHASE_FAILING) {
        probe_continue(&player->probe, &player->process);
        if (!is_running)
            conclude_failure(player);
    } else if (player->phase == PHASE_LEAVING && !(is_running && player->process.dismissed)) {
        enter(player, PHASE_BETWEEN_GAMES);
        player->on_answer(player->owner, &(Answer){.kind = ANSWER_FINISHED});
    } else if (player->phase == PHASE_CLOSING && !is_running) {
        destroy(player);
    }
}

Player *player_open(uv_loop_t *loop, const Settings *settings, int core, AnswerHandler on_answer,
                    void *owner)
{
    signal(SIGPIPE, SIG_IGN); /* an engine may close its input */
    Player *player = allocate(1, sizeof *player);
    player->settings = player->given_settings = *settings;
    player->on_answer = on_answer;
    player->owner = owner;
    player->process = (Process){
        .loop = loop, .core = core, .wake = advance, .owner = player, .transcript_owner = owner};
    uv_timer_init(loop, &player->tick);
    uv_idle_init(loop, &player->soon);
    player->tick.data = player->soon.data = player;
    player->open_handles = 2;
    return player;
}

void player_close(Player *player)
{
    if (player->phase != PHASE_BETWEEN_GAMES || !process_is_running(&player->process)) {
        destroy(player);
        return;
    }
    player->process.on_transcript = NULL;
    process_let_quit(&player->process);
    enter(player, PHASE_CLOSING);
}

void player_start(Player *player, const Program *program, int seat, int32_t seed)
{
    assert(player->phase == PHASE_BETWEEN_GAMES);
    player->program = program;
    player->settings = player->is_for_lone_move ? settings_for_lone_move(&player->given_settings)
                                                : player->given_settings;
    /* It is the rules' time and memory that it uses, and it must play alike on every host. */
    if (program->runs_rules) {
        player->settings.margin = 24 * HOUR;
        player->settings.memory = MAX(player->settings.memory, RULES_MEMORY);
    }
    player->seed = seed;
    player->timing = (Timing){0};
    if (process_is_running(&player->process) && player->settings.sandbox)
        warden_clear_scratch(player->process.warden);
    start_game(player, seat);
}

void player_doubt_start(Player *player, bool is_hopeless)
{
    player->is_hopeless = is_hopeless;
}

void player_expect_lone_move(Player *player, bool is_lone)
{
    player->is_for_lone_move = is_lone;
}

void player_always_pause(Player *player)
{
    player->process.always_pauses = true;
}

void player_resume_bank(Player *player, const Bank *earlier)
{
    Bank *bank = &player->process.seat.bank;
    assert(player->phase == PHASE_OFF_TURN && bank->moves.count == 0);
    for (size_t i = 0; i < earlier->moves.count; i++) {
        BankedMove move = earlier->moves.items[i];
        bank_pay(bank, move.ply, (Timing){.billed = move.billed, .cpu = move.cpu});
    }
}

void player_ask(Player *player, const History *history)
{
    assert(player->phase == PHASE_OFF_TURN);
    process_read_output(&player->process); /* whatever came out of turn is chatter */
    seat_ask_move(&player->process.seat, history, &player->message);
    begin_turn(player);
}

void player_finish(Player *player, const History *history, int winner, Reason reason)
{
    assert(player->phase == PHASE_OFF_TURN || player->phase == PHASE_FAILED);
    Process *process = &player->process;
    seat_tell_end(&process->seat, history, winner, reason, &player->message);
    process_send(process, &player->message);
    text_truncate(&player->message, 0);
    /* A kept engine stays paused, and reads this when its next game starts. */
    if (player->settings.reuse && player->phase == PHASE_OFF_TURN)
        advance_soon(player);
    else
        process_let_quit(&player->process);
    enter(player, PHASE_LEAVING);
}

void player_finish_early(Player *player, const History *history)
{
    if (history_is_over(history))
        player_finish(player, history, history_outcome(history), REASON_RULES);
    else
        player_finish(player, history, player->process.seat.number, REASON_TIMEOUT);
}

const Text *player_log(Player *player)
{
    if (process_is_running(&player->process))
        pipes_read_all(player->process.pipes);
    text_truncate(&player->log, 0);
    seat_write_log(&player->process.seat, &player->log);
    return &player->log;
}

pid_t player_warden(const Player *player)
{
    return warden_pid(player->process.warden);
}

int64_t player_peak_memory(const Player *player)
{
    return player->process.peak_memory;
}

void player_show_transcript(Player *player, TranscriptHandler on_line)
{
    player->process.on_transcript = on_line;
}

void player_ask_owner_for_rules(Player *player, RuleHandler on_illegal_move)
{
    player->on_illegal_move = on_illegal_move;
}

void player_tell_broken_rule(Player *player, const char *rule)
{
    assert(player->phase == PHASE_AWAITING_RULE);
    player->broken_rule = string_copy(rule);
    enter(player, PHASE_FAILING);
}
