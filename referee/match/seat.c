#include "match/seat.h"

#include <assert.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "protocol/messages.h"

enum {
    LOG_HALF_BYTES = 16 * 1024,
    SYMPTOM_BYTES = 8 * 1024,
    LOGGED_LINE_BYTES = 1024,
    NOTE_BYTES_IN_A_GAME = 24 * 1024,
};

/* Output closes just before the exit is reported, and the exit says more. */
#define WAIT_FOR_EXIT (200 * MILLISECOND)

void seat_reset(Seat *seat, const Settings *settings, int number)
{
    assert(number == 1 || number == 2);
    seat_free(seat);
    *seat = (Seat){
        .settings = settings,
        .number = number,
        .bank.settings = settings,
        .log = {.head_limit = LOG_HALF_BYTES, .tail_limit = LOG_HALF_BYTES},
        .chatter.tail_limit = SYMPTOM_BYTES,
        .errors.tail_limit = SYMPTOM_BYTES,
        .output_after_probe.tail_limit = SYMPTOM_BYTES,
        .errors_after_probe.tail_limit = SYMPTOM_BYTES,
    };
}

void seat_free(Seat *seat)
{
    bank_free(&seat->bank);
    reply_free(&seat->reply);
    text_free(&seat->unfinished_at_deadline);
    line_splitter_free(&seat->splitter);
    excerpt_clear(&seat->log);
    excerpt_clear(&seat->chatter);
    excerpt_clear(&seat->errors);
    excerpt_clear(&seat->output_after_probe);
    excerpt_clear(&seat->errors_after_probe);
}

static void await(Seat *seat, Awaiting what)
{
    seat->awaiting = what;
    seat->has_reply = false;
    excerpt_clear(&seat->chatter);
}

static void write_start(const Seat *seat, int32_t seed, Text *message)
{
    StartMessage start = start_message_for(seat->settings, seat->number, seed);
    message_start(message, &start);
}

void seat_ask_ready(Seat *seat, int32_t seed, Text *message)
{
    await(seat, AWAITING_READY);
    write_start(seat, seed, message);
}

void seat_ask_move(Seat *seat, const History *history, Text *message)
{
    assert(seat->was_ready);
    assert(history_to_move(history) == seat->number);
    await(seat, AWAITING_MOVE);
    seat->history = *history;
    bank_rewind(&seat->bank, history->length + 1);
    history_legal(history, &seat->legal);
    message_turn(message, history, &seat->legal, bank_turn_time(&seat->bank));
}

void seat_tell_end(Seat *seat, const History *history, int winner, Reason reason, Text *message)
{
    await(seat, AWAITING_NOTHING);
    const char *result = winner == OUTCOME_DRAW ? "draw" : winner == seat->number ? "win" : "loss";
    message_end(message, history, result, reason_name(reason));
}

void seat_begin_probe(Seat *seat)
{
    seat->is_probed = true;
    seat->probed.asked = 1;
    seat->unfinished_at_deadline = seat->splitter.unfinished;
    seat->splitter = (LineSplitter){0};
}

/* The game as it stands, or as it begins if the engine has not had a turn. */
static History history_of(const Seat *seat)
{
    const Settings *settings = seat->settings;
    return seat->was_ready ? seat->history : history_start(settings->game, &settings->options);
}

void seat_write_probe(Seat *seat, ProbeMessage kind, int32_t seed, Text *message)
{
    ProbeMessage failed = seat->was_ready ? PROBE_TURN : PROBE_START;
    kind = kind == PROBE_SAME ? failed : kind;
    seat->probed.asked += kind == failed;
    seat->was_sent_others |= kind != failed;
    if (kind == PROBE_START) {
        write_start(seat, seed, message);
        return;
    }
    History history = history_of(seat);
    MoveList legal;
    history_legal(&history, &legal);
    if (kind == PROBE_TURN)
        message_turn(message, &history, &legal, bank_turn_time(&seat->bank));
    else
        message_end(message, &history, "loss", reason_name(REASON_TIMEOUT));
}

bool seat_has_printed_since_probe(const Seat *seat)
{
    return seat->output_after_probe.total > 0 || seat->has_answered_others ||
           seat->splitter.unfinished.length > 0;
}

void seat_write_rerun(const Seat *seat, int32_t seed, Text *messages)
{
    write_start(seat, seed, messages);
    if (seat->was_ready)
        message_turn(messages, &seat->history, &seat->legal, bank_turn_time(&seat->bank));
}

static bool read_move(const Seat *seat, const char *line, size_t length, Reply *reply)
{
    MoveRequest request = {seat->settings->game, seat->history.length + 1, &seat->legal};
    return reply_read_move(line, length, &request, reply);
}

static bool take_reply(Seat *seat, const char *line, size_t length)
{
    if (seat->has_reply || seat->awaiting == AWAITING_NOTHING)
        return false;
    seat->has_reply = seat->awaiting == AWAITING_READY
                          ? reply_is_ready(line, length)
                          : read_move(seat, line, length, &seat->reply);
    return seat->has_reply;
}

static void add_line(Excerpt *excerpt, const char *line, size_t length)
{
    size_t kept = utf8_fit(line, length, LOGGED_LINE_BYTES);
    excerpt_add(excerpt, line, kept);
    excerpt_add(excerpt, kept < length ? "...\n" : "\n", kept < length ? 4 : 1);
}

static void note_probed_line(Seat *seat, const char *line, size_t length)
{
    Probed *probed = &seat->probed;
    Reply reply = {0};
    bool is_move = read_move(seat, line, length, &reply);
    bool is_ready = reply_is_ready(line, length);
    reply_free(&reply);
    bool is_awaited = seat->was_ready ? is_move : is_ready;
    bool is_other = !is_awaited && (is_move || is_ready);
    probed->was_pushed_out |= is_other && probed->replies > 0;
    probed->replies += is_awaited;
    /* That it answers what we made up is no mistake of its own. */
    if (is_other && seat->was_sent_others) {
        seat->has_answered_others = true;
        probed->is_reply_late |= probed->replies == 0;
    } else {
        add_line(&seat->output_after_probe, line, length);
    }
}

void seat_on_line(Seat *seat, const char *line, size_t length, bool is_too_long)
{
    if (seat->is_probed) {
        note_probed_line(seat, line, length);
        return;
    }
    if (!is_too_long && take_reply(seat, line, length))
        return;
    if (seat->is_log_line_open)
        excerpt_add(&seat->log, "\n", 1);
    seat->is_log_line_open = false;
    excerpt_add(&seat->log, "stdout: ", 8);
    add_line(&seat->log, line, length);
    add_line(&seat->chatter, line, length);
}

void seat_on_errors(Seat *seat, const char *bytes, size_t length)
{
    /* What it says about our probing would only mislead a student. */
    if (seat->is_probed) {
        excerpt_add(&seat->errors_after_probe, bytes, length);
        return;
    }
    excerpt_add(&seat->log, bytes, length);
    excerpt_add(&seat->errors, bytes, length);
    seat->is_log_line_open = bytes[length - 1] != '\n';
}

Nanos seat_limit(const Seat *seat)
{
    return seat->awaiting == AWAITING_READY ? seat->settings->startup
                                            : bank_turn_time(&seat->bank).limit;
}

Nanos seat_allowance(const Seat *seat)
{
    const Settings *settings = seat->settings;
    return seat->awaiting == AWAITING_READY ? settings->startup + settings->margin
                                            : bank_allowance(&seat->bank);
}

/* With a bank, what it may have hidden in earlier moves counts too. */
static bool may_hide_lateness(const Seat *seat, const Stopwatch *watch, Nanos billed)
{
    const Settings *settings = seat->settings;
    Nanos likely = billed + watch->hidden;
    return likely > seat_allowance(seat) ||
           (watch->earlier.hidden > 0 &&
            likely + watch->earlier.hidden > bank_balance(&seat->bank) + settings->margin);
}

static const Verdict LATE_BY_ESTIMATE = {VERDICT_FAILED, FAILURE_NO_ANSWER, true};

static Verdict failed_by(Failure failure)
{
    return (Verdict){.kind = VERDICT_FAILED, .failure = failure};
}

static Verdict judge_reply(const Seat *seat, Nanos billed)
{
    if (billed > seat_allowance(seat))
        return failed_by(FAILURE_NO_ANSWER);
    if (seat->awaiting == AWAITING_MOVE && seat->reply.move == NOT_A_MOVE)
        return failed_by(FAILURE_ILLEGAL_MOVE);
    return (Verdict){.kind = VERDICT_ANSWERED};
}

static Verdict judge_silence(const Seat *seat, const Stopwatch *watch, Nanos billed)
{
    bool is_late = billed > seat_allowance(seat);
    if (seat->is_output_closed && (is_late || billed > WAIT_FOR_EXIT))
        return failed_by(FAILURE_CLOSED_OUTPUT);
    if (is_late)
        return failed_by(seat->is_input_closed ? FAILURE_CLOSED_INPUT : FAILURE_NO_ANSWER);
    Nanos patience = 10 * seat_limit(seat) + seat->settings->margin + SECOND;
    if (watch->wall - watch->stalled <= patience)
        return (Verdict){.kind = VERDICT_WAIT};
    bool is_starved = stopwatch_estimate(watch).billed <= seat_allowance(seat);
    return is_starved ? (Verdict){.kind = VERDICT_HOST_FAILED, .is_estimated = true}
                      : LATE_BY_ESTIMATE;
}

Verdict seat_judge(const Seat *seat, const Stopwatch *watch)
{
    assert(seat->awaiting != AWAITING_NOTHING);
    Nanos billed = stopwatch_read(watch).billed;
    bool is_on = seat->has_reply || !seat->has_ended;
    if (is_on && billed <= seat_allowance(seat) && may_hide_lateness(seat, watch, billed))
        return LATE_BY_ESTIMATE;
    /* A reply that was written just before an exit counts. */
    if (seat->has_reply)
        return judge_reply(seat, billed);
    if (seat->has_ended) {
        bool is_ours = seat->process_exit.kind == PROCESS_HOST_FAILED ||
                       seat->process_exit.kind == PROCESS_STOPPED;
        return is_ours ? (Verdict){.kind = VERDICT_HOST_FAILED} : failed_by(FAILURE_ENDED);
    }
    return judge_silence(seat, watch, billed);
}

const char *seat_accept(Seat *seat, Timing timing)
{
    assert(seat->has_reply);
    bool is_move = seat->awaiting == AWAITING_MOVE;
    seat->awaiting = AWAITING_NOTHING;
    seat->was_ready = true;
    if (!is_move)
        return NULL;
    seat->moves_made++;
    bank_pay(&seat->bank, seat->history.length + 1, timing);
    seat->note_bytes += seat->reply.note.length;
    bool keeps_note = seat->reply.note.length > 0 && seat->note_bytes <= NOTE_BYTES_IN_A_GAME;
    return keeps_note ? seat->reply.note.data : NULL;
}

/* The way that a process ended can explain a silence better than the clock does. */
static Failure true_failure(const Seat *seat, Failure failure)
{
    ExitKind kind = seat->process_exit.kind;
    bool broke_limit = process_passed_a_limit(&seat->process_exit);
    bool ended_itself = kind == PROCESS_EXITED || kind == PROCESS_SIGNALED;
    if ((broke_limit && failure != FAILURE_ILLEGAL_MOVE && !seat->is_probed) ||
        (ended_itself && failure == FAILURE_CLOSED_OUTPUT))
        return FAILURE_ENDED;
    return failure;
}

static const char *written(const Excerpt *excerpt, Text *text)
{
    excerpt_write(excerpt, text);
    return text_string(text);
}

static const char *start_of(const Text *bytes, Text *text)
{
    text_add_clean(text, text_string(bytes),
                   utf8_fit(text_string(bytes), bytes->length, LOGGED_LINE_BYTES));
    return text_string(text);
}

static const Text *unfinished_line(const Seat *seat)
{
    return seat->is_probed ? &seat->unfinished_at_deadline : &seat->splitter.unfinished;
}

static const char *output_after_probe(const Seat *seat, Text *text)
{
    return seat->is_probed && seat->output_after_probe.total == 0
               ? start_of(&seat->splitter.unfinished, text)
               : written(&seat->output_after_probe, text);
}

Fault seat_diagnose(const Seat *seat, Symptoms known)
{
    Text texts[5] = {0};
    Symptoms symptoms = known;
    symptoms.failure = true_failure(seat, known.failure);
    symptoms.settings = seat->settings;
    symptoms.history = seat->was_ready ? &seat->history : NULL;
    symptoms.moves_made = seat->moves_made;
    symptoms.bank = &seat->bank;
    symptoms.process_exit = seat->process_exit;
    symptoms.was_idle = seat->was_idle;
    symptoms.probed = seat->probed;
    symptoms.left_input_unread = seat->left_input_unread;
    symptoms.output_after_close = output_after_probe(seat, &texts[0]);
    symptoms.move = known.failure == FAILURE_ILLEGAL_MOVE ? text_string(&seat->reply.spelling) : "";
    symptoms.chatter = written(&seat->chatter, &texts[1]);
    symptoms.unfinished_line = start_of(unfinished_line(seat), &texts[2]);
    symptoms.errors = written(&seat->errors, &texts[3]);
    symptoms.errors_after_close = written(&seat->errors_after_probe, &texts[4]);
    Fault fault = diagnose(&symptoms);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        text_free(&texts[i]);
    return fault;
}

void seat_write_log(const Seat *seat, Text *out)
{
    excerpt_write(&seat->log, out);
    if (unfinished_line(seat)->length > 0) {
        text_add(out, seat->is_log_line_open ? "\nstdout, with no newline: "
                                             : "stdout, with no newline: ");
        start_of(unfinished_line(seat), out);
        text_add_char(out, '\n');
    }
}
